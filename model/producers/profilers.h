#pragma once

#include <string_view>

#include "model/profile/profile.h"

// What the profiler behind a file, known by the id of its format, can and cannot record.
namespace opscope {

// Nsight Systems or rocprofv3, which know no framework: its markers and options mean nothing to them.
bool isFromGpuVendor(const ProfileHeader& profile);
bool isFromPyTorch(const ProfileHeader& profile);

// Whether the same work has the same name in both formats, as a kernel has.
bool formatsNameOpsAlike(std::string_view one, std::string_view other);

}  // namespace opscope
