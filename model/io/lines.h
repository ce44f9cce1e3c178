#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <string_view>

#include "model/io/input.h"

namespace opscope {

// A line of a text or of a console's log, without colour codes and the white space around it.
struct Line {
  std::string_view text;
  size_t indent = 0;
  uint64_t offset = 0;
  bool whole = true;  // False for a last line without its line break, which may have been cut.

  // Whether a word starts there. The "Z" of a timestamp may touch it.
  bool startsWord(size_t at) const;
  // What follows `key`, which a logger's prefix may precede. Nothing if the line does not have it.
  std::optional<std::string_view> after(std::string_view key) const;
};

// Lines end in LF, CR or both. Those of over a mebibyte, which no text format has, are passed over.
void forEachLine(Input& input, absl::FunctionRef<void(const Line&)> visit);
void forEachLine(std::string_view text, absl::FunctionRef<void(const Line&)> visit);

}  // namespace opscope
