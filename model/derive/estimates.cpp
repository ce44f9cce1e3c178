#include "model/derive/estimates.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "model/derive/owners.h"
#include "model/producers/gpu.h"

namespace opscope {
namespace {

// How surely a kernel does the arithmetic of the operator that launched it.
enum class Part : uint8_t { Copies, Assists, MayCompute, Computes };

Part partOf(const Op& kernel, const OpCost& cost) {
  using enum OpClass;
  // A transfer is not held against the device's own memory.
  if (cost.incidental) return kernel.activity == Activity::Compute ? Part::Computes : Part::Copies;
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

class Settler {
 public:
  explicit Settler(Profile& profile)
      : profile_(profile),
        holders_(profile.estimates.begin(), profile.estimates.end()),
        recorded_(holders_.size()),
        workers_(recorded_),
        estimated_(profile.ops.size()),
        outermost_(profile,
                   [this](SliceId slice, uint32_t outer) { return outer == Owners::kNone ? holderAt(slice) : outer; }) {
    profile.estimates = {};
    for (const Estimate& estimate : holders_) estimated_[profile.slices.op[estimate.slice]] = 1;
  }

  void run() && {
    for (const Edge launch : profile_.launches) {
      if (profile_.opOf(launch.to).section == Section::DeviceOps) addKernel(launch.to, outermost_.of(launch.from));
    }
    const auto launched = std::ssize(kernels_);
    addReplayedKernels();
    std::ranges::inplace_merge(kernels_, kernels_.begin() + launched);

    std::vector<Estimate> settled;
    settled.reserve(kernels_.size() + recorded_);
    shareAmongKernels(settled);
    const auto ofKernels = std::ssize(settled);
    for (size_t index = 0; index < recorded_; ++index) {
      Estimate& estimate = holders_[index];
      if (outermost_.of(profile_.slices.parent[estimate.slice]) != Owners::kNone) continue;
      // Beside a device, an operator with no kernels but copies has most likely lost them, and its time is not its
      // work's.
      if (workers_[index].part == Part::Copies && !kernels_.empty()) continue;
      if (!estimate.onDevice) estimate.time = profile_.slices.length[estimate.slice];
      settled.push_back(estimate);
    }
    std::ranges::inplace_merge(settled, settled.begin() + ofKernels, {}, &Estimate::slice);
    profile_.estimates = SideTable(std::move(settled));
  }

 private:
  uint32_t holderAt(SliceId slice) const {
    if (estimated_[profile_.slices.op[slice]] == 0) return Owners::kNone;
    const auto recorded = std::span(holders_).first(recorded_);
    const auto found = std::ranges::lower_bound(recorded, slice, {}, &Estimate::slice);
    return found != recorded.end() && found->slice == slice ? static_cast<uint32_t>(found - recorded.begin())
                                                            : Owners::kNone;
  }

  void addKernel(SliceId kernel, uint32_t index) {
    if (index == Owners::kNone) return;
    Estimate& holder = holders_[index];
    holder.onDevice = true;
    holder.time = std::min(holder.time + profile_.slices.length[kernel], kMostTicks);
    workers_[index].add(partOf(profile_.opOf(kernel), holder.cost), profile_.slices.length[kernel]);
    kernels_.emplace_back(kernel, index);
  }

  // A captured operator does its work once in each replay.
  void addReplayedKernels() {
    const std::vector<CapturedCall>& calls = profile_.capturedCalls;
    std::vector<CapturedId> outermost(calls.size(), kNotCaptured);
    for (CapturedId id = 0; id < calls.size(); ++id) {
      if (calls[id].parent != kNotCaptured) outermost[id] = outermost[calls[id].parent];
      if (outermost[id] == kNotCaptured && calls[id].cost) outermost[id] = id;
    }
    absl::flat_hash_map<std::pair<SliceId, CapturedId>, uint32_t> runs;
    for (const auto [kernel, call] : profile_.replayed) {
      const SliceId launch = profile_.launchOf(kernel);
      if (outermost[call] == kNotCaptured || outermost_.of(launch) != Owners::kNone) continue;
      const auto [run, isNew] = runs.try_emplace({launch, outermost[call]}, static_cast<uint32_t>(holders_.size()));
      if (isNew) holders_.push_back({.cost = *calls[outermost[call]].cost});
      workers_.resize(holders_.size());
      addKernel(kernel, run->second);
    }
  }

  void shareAmongKernels(std::vector<Estimate>& settled) {
    std::vector<std::optional<bool>> inTf32(profile_.ops.size());
    for (const auto& [kernel, index] : kernels_) {
      OpCost& whole = holders_[index].cost;
      const Workers& own = workers_[index];
      if (own.part == Part::Copies || partOf(profile_.opOf(kernel), whole) != own.part) continue;
      std::optional<bool>& shortens = inTf32[profile_.slices.op[kernel]];
      if (!shortens) shortens = gpu::computesInTf32(profile_.opOf(kernel).label());
      if (*shortens && whole.format == NumberFormat::Fp32) whole.format = NumberFormat::Tf32;
      const Ticks time = profile_.slices.length[kernel];
      const double share = static_cast<double>(time) / static_cast<double>(std::max<Ticks>(own.time, 1));
      settled.push_back(
          {kernel, {whole.flops * share, whole.bytes * share, whole.format, whole.incidental}, time, true});
    }
  }

  Profile& profile_;
  std::vector<Estimate> holders_;  // Those of slices, and then those of replays.
  size_t recorded_;
  std::vector<Workers> workers_;                       // By holder.
  std::vector<uint8_t> estimated_;                     // By op.
  Owners outermost_;                                   // The holder at or above a slice.
  std::vector<std::pair<SliceId, uint32_t>> kernels_;  // With their holders.
};

// An instruction may run several kernels, and each has its whole cost. Only that with the most time keeps it.
void leaveCostsWithMainKernels(Profile& profile) {
  const auto isEstimated = [](const Op& op) { return op.origin().costIsEstimate; };
  if (std::ranges::none_of(profile.ops, isEstimated)) return;
  std::vector<double> times(profile.ops.size());
  for (SliceId slice = 0; slice < profile.slices.size(); ++slice)
    times[profile.slices.op[slice]] += static_cast<double>(profile.slices.length[slice]);
  std::vector<OpId> mainOf(profile.ops.size());
  std::iota(mainOf.begin(), mainOf.end(), 0);
  for (OpId op = 0; op < times.size(); ++op) {
    OpId& main = mainOf[profile.identityOf(op)];
    if (times[op] > times[main]) main = op;
  }
  for (OpId id = 0; id < times.size(); ++id) {
    Op& op = profile.ops[id];
    if (!isEstimated(op)) continue;
    std::optional<OpCost>& cost = op.changeOrigin().cost;
    if (cost->format == NumberFormat::Fp32 && gpu::computesInTf32(op.label())) cost->format = NumberFormat::Tf32;
    if (op.label() != profile.ops[mainOf[profile.identityOf(id)]].label()) cost.reset();
  }
}

}  // namespace

void settleEstimates(Profile& profile) {
  leaveCostsWithMainKernels(profile);
  if (!profile.estimates.empty() || !profile.replayed.empty()) Settler(profile).run();
}

}  // namespace opscope
