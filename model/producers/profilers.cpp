#include "model/producers/profilers.h"

#include <algorithm>

#include "model/producers/pytorch/ops.h"

namespace opscope {
namespace {

bool isVendorFormat(std::string_view format) { return format == "nsys" || format == "rocpd"; }

bool listsKernels(std::string_view format) {
  return isVendorFormat(format) || format == "chrome-json" || format == "perfetto";
}

}  // namespace

bool isFromGpuVendor(const ProfileHeader& profile) { return isVendorFormat(profile.format); }

bool isFromPyTorch(const ProfileHeader& profile) {
  return !isFromGpuVendor(profile) && std::ranges::any_of(profile.ops, pytorch::recorded);
}

bool formatsNameOpsAlike(std::string_view one, std::string_view other) {
  return one == other || (listsKernels(one) && listsKernels(other));
}

}  // namespace opscope
