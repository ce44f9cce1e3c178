#pragma once

#include "model/import/chrome/device_layouts.h"
#include "model/import/chrome/processes.h"

// Ties device work to its launch where the two share no correlation id. Call these once the devices are found.
namespace opscope::chrome {

void tieByFlows(Processes& processes, bool hasCorrelations);

// ONNX Runtime's kernels name their node, but not which of its calls.
void tieByNodes(Processes& processes, ProfileBuilder& builder, const OpDetails& details);

}  // namespace opscope::chrome
