#include "model/derive/estimates.h"

#include <algorithm>

namespace opscope {

void settleEstimates(Profile& profile) {
  std::vector<Estimate>& estimates = profile.estimates;
  if (estimates.empty()) return;
  std::vector<uint8_t> estimated(profile.ops.size());
  for (const Estimate& estimate : estimates) estimated[profile.slices.op[estimate.slice]] = 1;
  // The outermost at or above `slice`.
  const auto holderOf = [&](SliceId slice) {
    Estimate* holder = nullptr;
    for (; slice != kNoSlice; slice = profile.slices.parent[slice]) {
      if (estimated[profile.slices.op[slice]] == 0) continue;
      const auto found = std::ranges::lower_bound(estimates, slice, {}, &Estimate::slice);
      if (found != estimates.end() && found->slice == slice) holder = &*found;
    }
    return holder;
  };

  std::vector<std::pair<SliceId, const Estimate*>> kernels;
  for (const Launch& launch : profile.launches) {
    Estimate* holder = profile.opOf(launch.work).section == Section::DeviceOps ? holderOf(launch.call) : nullptr;
    if (holder == nullptr) continue;
    holder->onDevice = true;
    holder->time = std::min(holder->time + profile.slices.length[launch.work], kMostTicks);
    kernels.emplace_back(launch.work, holder);
  }
  std::vector<Estimate> settled;
  for (const auto& [kernel, holder] : kernels) {
    const Ticks time = profile.slices.length[kernel];
    const double share = static_cast<double>(time) / static_cast<double>(std::max<Ticks>(holder->time, 1));
    settled.push_back({kernel, {holder->cost.flops * share, holder->cost.bytes * share}, time, true});
  }
  const auto ofKernels = std::ssize(settled);
  for (Estimate estimate : estimates) {
    if (holderOf(profile.slices.parent[estimate.slice]) != nullptr) continue;
    // Beside a device, an operator without kernels has most likely lost them, and its own time is only the launch's.
    if (!estimate.onDevice && !kernels.empty()) continue;
    if (!estimate.onDevice) estimate.time = profile.slices.length[estimate.slice];
    settled.push_back(estimate);
  }
  std::ranges::inplace_merge(settled, settled.begin() + ofKernels, {}, &Estimate::slice);
  estimates = std::move(settled);
}

}  // namespace opscope
