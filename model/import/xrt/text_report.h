#pragma once

#include "model/import/xrt/snapshot.h"
#include "model/io/input.h"

// torch_xla's metrics report, printed once or at every step, among any other lines.
namespace opscope::xrt {

// How many whole entries the text has.
size_t countTextEntries(std::string_view text);

Snapshots readTextReports(Input& input);

}  // namespace opscope::xrt
