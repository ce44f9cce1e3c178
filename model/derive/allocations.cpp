#include "model/derive/allocations.h"

#include <algorithm>
#include <map>

#include "model/derive/owners.h"
#include "model/derive/steps/start_order.h"
#include "model/producers/pytorch/allocator.h"
#include "model/text/names.h"

namespace opscope {
namespace {

using Request = std::pair<Ticks, Allocation*>;

void findSlices(const Profile& profile, const Track& thread, std::vector<Request>& requests) {
  if (!std::ranges::is_sorted(requests, {}, &Request::first)) std::ranges::stable_sort(requests, {}, &Request::first);
  const SliceColumns& slices = profile.slices;
  auto next = requests.begin();
  SliceId open = kNoSlice;
  const auto answerBefore = [&](Ticks time) {
    for (; next != requests.end() && next->first < time; ++next) {
      while (open != kNoSlice && slices.end(open) < next->first) open = slices.parent[open];
      next->second->slice = open;
    }
  };
  forEachInStartOrder(slices, thread.rows, [&](SliceId slice) {
    if (profile.opOf(slice).section == Section::Unlisted) return;
    answerBefore(slices.start[slice]);
    open = slice;
  });
  answerBefore(std::numeric_limits<Ticks>::max());
}

class StackMaker {
 public:
  explicit StackMaker(const Profile& profile)
      : profile_(profile), frames_(profile.ops.size()), owners_(profile, [this](SliceId slice, uint32_t outer) {
          return under(outer == Owners::kNone ? 0 : outer, slice);
        }) {}

  StackId of(SliceId slice) { return slice == kNoSlice ? 0 : owners_.of(slice); }

  const std::shared_ptr<Stacks> stacks = std::make_shared<Stacks>();

 private:
  StackId under(StackId outer, SliceId slice) {
    const Op& op = profile_.opOf(slice);
    if (op.kind == OpKind::Step || op.section == Section::Unlisted) return outer;
    std::optional<uint32_t>& frame = frames_[profile_.slices.op[slice]];
    if (!frame) frame = stacks->addFrame({shortName(op.name), op.origin().source, op.isLibraryFrame()});
    const size_t known = stacks->nodes.size();
    const StackId stack = stacks->under(outer, *frame);
    if (stack < known) return stack;
    Stacks::Node& node = stacks->nodes[stack];
    if (op.kind == OpKind::Operator && (node.site == 0 || !pytorch::onlyAllocates(op.name)))
      node.site = stacks->names.intern(op.name);
    if (op.isModule())
      node.module = stacks->names.intern(op.origin().layer.empty() ? op.origin().scope : op.origin().layer);
    return stack;
  }

  const Profile& profile_;
  std::vector<std::optional<uint32_t>> frames_;  // By op.
  Owners owners_;
};

}  // namespace

void findAllocationOwners(Profile& profile) {
  std::map<TrackId, std::vector<Request>> requests;
  for (Heap& heap : profile.heaps) {
    if (heap.owners != Heap::Owners::ByThread) continue;
    for (Allocation& allocation : heap.allocations) {
      if (allocation.thread != kNoTrack)
        requests[allocation.thread].emplace_back(heap.timeOf(allocation.from), &allocation);
    }
  }
  if (requests.empty()) return;
  StackMaker maker(profile);
  for (auto& [thread, own] : requests) {
    findSlices(profile, profile.tracks[thread], own);
    for (const auto& [time, allocation] : own) allocation->stack = maker.of(allocation->slice);
  }
  for (Heap& heap : profile.heaps) {
    if (heap.owners == Heap::Owners::ByThread) heap.stacks = maker.stacks;
  }
}

}  // namespace opscope
