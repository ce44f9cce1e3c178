#include "model/derive/estimates.h"

#include <algorithm>
#include <vector>

#include "model/derive/owners.h"

namespace opscope {
namespace {

// How surely a kernel does the arithmetic of the operator that launched it.
enum class Part : uint8_t { Copies, Assists, MayCompute, Computes };

Part partOf(const Op& kernel) {
  using enum OpClass;
  if (EnumSet{Matmul, Conv, Attention}.contains(kernel.opClass)) return Part::Computes;
  if (kernel.opClass == Other) return Part::MayCompute;
  return kernel.opClass == Copy || kernel.opClass == Comm ? Part::Copies : Part::Assists;
}

// Those kernels of one call that most surely did its arithmetic.
struct Workers {
  Part part = Part::Copies;
  Ticks time = 0;

  void add(Part own, Ticks length) {
    if (own > part) *this = {own};
    if (own == part) time = std::min(time + length, kMostTicks);
  }
};

}  // namespace

void settleEstimates(Profile& profile) {
  std::vector<Estimate> estimates(profile.estimates.begin(), profile.estimates.end());
  if (estimates.empty()) return;
  profile.estimates = {};
  std::vector<uint8_t> estimated(profile.ops.size());
  for (const Estimate& estimate : estimates) estimated[profile.slices.op[estimate.slice]] = 1;
  // The index of the outermost at or above a slice.
  Owners outermost(profile, [&](SliceId slice, uint32_t outer) {
    if (outer != Owners::kNone || estimated[profile.slices.op[slice]] == 0) return outer;
    const auto found = std::ranges::lower_bound(estimates, slice, {}, &Estimate::slice);
    return found != estimates.end() && found->slice == slice ? static_cast<uint32_t>(found - estimates.begin()) : outer;
  });
  const auto holderOf = [&](SliceId slice) {
    const uint32_t index = outermost.of(slice);
    return index == Owners::kNone ? nullptr : &estimates[index];
  };

  std::vector<std::pair<SliceId, const Estimate*>> kernels;
  std::vector<Workers> workers(estimates.size());
  const auto workersOf = [&](const Estimate& holder) -> Workers& {
    return workers[static_cast<size_t>(&holder - estimates.data())];
  };
  for (const Edge launch : profile.launches) {
    Estimate* holder = profile.opOf(launch.to).section == Section::DeviceOps ? holderOf(launch.from) : nullptr;
    if (holder == nullptr) continue;
    holder->onDevice = true;
    holder->time = std::min(holder->time + profile.slices.length[launch.to], kMostTicks);
    workersOf(*holder).add(partOf(profile.opOf(launch.to)), profile.slices.length[launch.to]);
    kernels.emplace_back(launch.to, holder);
  }
  std::vector<Estimate> settled;
  settled.reserve(kernels.size() + estimates.size());
  for (const auto& [kernel, holder] : kernels) {
    const Workers& own = workersOf(*holder);
    if (own.part == Part::Copies || partOf(profile.opOf(kernel)) != own.part) continue;
    const Ticks time = profile.slices.length[kernel];
    const double share = static_cast<double>(time) / static_cast<double>(std::max<Ticks>(own.time, 1));
    settled.push_back({kernel, {holder->cost.flops * share, holder->cost.bytes * share}, time, true});
  }
  const auto ofKernels = std::ssize(settled);
  for (Estimate& estimate : estimates) {
    if (holderOf(profile.slices.parent[estimate.slice]) != nullptr) continue;
    // Beside a device, an operator with no kernels but copies has most likely lost them, and its time is not its
    // work's.
    if (workersOf(estimate).part == Part::Copies && !kernels.empty()) continue;
    if (!estimate.onDevice) estimate.time = profile.slices.length[estimate.slice];
    settled.push_back(estimate);
  }
  std::ranges::inplace_merge(settled, settled.begin() + ofKernels, {}, &Estimate::slice);
  profile.estimates = SideTable(std::move(settled));
}

}  // namespace opscope
