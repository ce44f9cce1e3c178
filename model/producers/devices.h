#pragma once

#include <string_view>

#include "model/profile/profile.h"

// Telling one maker's accelerator from another's.
namespace opscope {

// From the name of a device, a model, a vendor, a driver or an execution provider: "NPU 0", "NVIDIA H100", "hip".
DeviceKind deviceKindOfName(std::string_view name);

// The kind of device that a host's op drives, if it is a call of one runtime.
DeviceKind deviceKindOfCall(const Op& op);

// What its users call one: "GPU", "NPU".
std::string_view nounOf(DeviceKind kind);

}  // namespace opscope
