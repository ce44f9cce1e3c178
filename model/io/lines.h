#pragma once

#include <absl/functional/function_ref.h>

#include <string_view>

#include "model/io/input.h"

namespace opscope {

// Calls `visit` with each line of a text, trimmed, and its offset. `whole` is false for a last line without its line
// break, which may have been cut. Lines of over a mebibyte, which no text format has, are passed over.
void forEachLine(Input& input, absl::FunctionRef<void(std::string_view line, uint64_t offset, bool whole)> visit);

}  // namespace opscope
