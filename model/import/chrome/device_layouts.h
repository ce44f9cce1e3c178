#pragma once

#include <string>
#include <unordered_map>

#include "model/import/chrome/processes.h"

namespace opscope::chrome {

// For the ops that have one, the argument that tells more than their category: a task's type, a kernel's node.
using OpDetails = std::unordered_map<OpId, std::string>;

// Some profilers tell a device's work only by the process and thread that it is on, and name those last. This moves it
// to the device: that of JAX and TensorFlow, Ascend, ROCm's own tools, MTIA, WebGPU and Proton's graphs.
void findDevicesByLayout(Processes& processes, ProfileBuilder& builder, OpDetails& details);

}  // namespace opscope::chrome
