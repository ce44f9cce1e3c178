#include "model/producers/pytorch/allocator.h"

#include <absl/container/btree_set.h>
#include <fmt/format.h>

#include <algorithm>

#include "model/base/cancellation.h"
#include "model/producers/pytorch/frames.h"
#include "model/text/strings.h"

namespace opscope::pytorch {
namespace {

constexpr int64_t kGranule = 512;
constexpr int64_t kLargestSmall = int64_t{1} << 20;

bool isPython(const SnapshotFrame& frame) { return frame.path.ends_with(".py"); }

bool isInstalled(const SnapshotFrame& frame) {
  return contains(frame.path, "site-packages") || contains(frame.path, "dist-packages");
}

std::string_view fileOf(const SnapshotFrame& frame) { return afterLast(afterLast(frame.path, "/"), "\\"); }

bool isOfOptimizer(const SnapshotFrame& frame) {
  return contains(frame.path, "torch/optim/") || contains(frame.path, "torch\\optim\\");
}

// "MmBackward0" from "torch::autograd::generated::MmBackward0::apply(…)".
std::string_view nodeOf(const SnapshotFrame& frame) {
  if (isPython(frame) || !contains(frame.function, "Backward")) return {};
  const std::string_view name =
      afterLast(std::string_view(frame.function).substr(0, frame.function.find("::apply")), "::");
  return contains(name, "Backward") && !contains(name, " ") ? name : std::string_view();
}

int64_t rounded(int64_t bytes) { return (bytes + kGranule - 1) / kGranule * kGranule; }

// A large block also takes the gap after it, unless that is worth keeping apart.
class LargeBlocks {
 public:
  explicit LargeBlocks(const Heap& heap) : segments(heap.segmentsAt(0)) {}

  void pad(Allocation& allocation) const {
    int64_t size = rounded(allocation.bytes);
    const auto piece = size > kLargestSmall ? segments.around(allocation.address) : segments.pieces.end();
    if (piece != segments.pieces.end() && !piece->second.expandable) {
      const auto next = starts_.upper_bound(allocation.address);
      const auto room = static_cast<int64_t>(std::min(piece->second.end, next == starts_.end() ? UINT64_MAX : *next) -
                                             allocation.address);
      if (room >= size && room - size <= kLargestSmall) size = room;
    }
    // One that lives to the dump has its true size.
    if (allocation.until != kForever) allocation.padding = static_cast<uint32_t>(size - allocation.bytes);
  }

  void note(const Allocation& allocation, bool alive) {
    if (rounded(allocation.bytes) <= kLargestSmall) return;
    if (alive) starts_.insert(allocation.address);
    if (!alive) starts_.erase(allocation.address);
  }

  Segments segments;

 private:
  absl::btree_set<uint64_t> starts_;
};

}  // namespace

bool onlyAllocates(std::string_view op) {
  return op.starts_with("aten::empty") || op.starts_with("aten::new_empty") || op == "aten::resize_";
}

Stacks::Frame describeFrame(const SnapshotFrame& frame) {
  if (!isPython(frame)) return {.name = frame.function, .inLibrary = true};
  return {fmt::format("{}:{} {}", fileOf(frame), frame.line, frame.function),
          fmt::format("{}:{}", frame.path, frame.line), isPlumbing(frame.path, frame.function)};
}

StackOwner ownerOfStack(std::span<const SnapshotFrame* const> frames) {
  StackOwner owner;
  const SnapshotFrame* site = nullptr;
  for (const SnapshotFrame* frame : frames) {
    if (owner.module.empty()) owner.module = nodeOf(*frame);
    owner.followsForward = owner.followsForward || !nodeOf(*frame).empty();
    if (!isPython(*frame)) continue;
    if (site == nullptr || (isInstalled(*site) && !isInstalled(*frame))) site = frame;
    if (owner.module.empty() && isOfOptimizer(*frame)) owner.module = "Optimizer";
    if (owner.module.empty() && frame->function == "forward")
      owner.module = fmt::format("forward in {}", fileOf(*frame));
    owner.followsForward = owner.followsForward || isOfOptimizer(*frame) || frame->function == "backward" ||
                           frame->function == "recompute_fn";
  }
  if (site != nullptr) owner.site = fmt::format("{}:{}", fileOf(*site), site->line);
  // Autograd's thread runs no Python.
  owner.followsForward = owner.followsForward || site == nullptr;
  return owner;
}

void estimateBlocks(Heap& heap) {
  constexpr uint32_t kNone = UINT32_MAX;
  LargeBlocks blocks(heap);
  std::vector<uint32_t> born(heap.live.size(), kNone);
  std::vector<uint32_t> freed(heap.live.size(), kNone);
  for (uint32_t id = 0; id < heap.allocations.size(); ++id) {
    const Allocation& allocation = heap.allocations[id];
    if (allocation.from == 0) blocks.note(allocation, true);
    if (allocation.from > 0) born[allocation.from] = id;
    if (allocation.until != kForever) freed[allocation.until] = id;
  }
  int64_t padding = 0;
  for (Allocation& allocation : heap.allocations) {
    if (allocation.from > 0) continue;
    blocks.pad(allocation);
    padding += allocation.padding;
  }
  int64_t& peak = heap.dump->peakBlockBytes = heap.live[0] + padding;
  auto change = heap.segmentChanges.begin();
  for (Moment moment = 1; moment <= heap.last(); ++moment) {
    stopIfCancelled(moment);
    for (; change != heap.segmentChanges.end() && change->moment == moment; ++change) blocks.segments.apply(*change);
    if (freed[moment] != kNone) {
      blocks.note(heap.allocations[freed[moment]], false);
      padding -= heap.allocations[freed[moment]].padding;
    }
    if (born[moment] == kNone) continue;
    Allocation& allocation = heap.allocations[born[moment]];
    blocks.pad(allocation);
    blocks.note(allocation, true);
    padding += allocation.padding;
    peak = std::max(peak, heap.live[moment] + padding);
  }
}

}  // namespace opscope::pytorch
