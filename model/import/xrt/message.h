#pragma once

#include <string_view>

#include "model/import/xrt/snapshot.h"

// xrt.MetricsReport, serialised or in protobuf's text format. Of a damaged one, the metrics before the damage are read.
namespace opscope::xrt {

bool startsBinaryMessage(std::string_view prefix);
bool startsTextMessage(std::string_view prefix);

Snapshots readBinaryMessage(std::string_view content);
Snapshots readTextMessage(std::string_view content);

}  // namespace opscope::xrt
