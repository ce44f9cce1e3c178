#include "model/derive/owners.h"

namespace opscope {

namespace {

constexpr uint32_t kUnvisited = Owners::kNone - 1;
constexpr size_t kPageSlices = 4096;

}  // namespace

uint32_t& Owners::knownOf(SliceId slice) {
  if (pages_.empty()) pages_.resize((profile_.slices.size() / kPageSlices) + 1);
  std::vector<uint32_t>& page = pages_[slice / kPageSlices];
  if (page.empty()) page.resize(kPageSlices, kUnvisited);
  return page[slice % kPageSlices];
}

uint32_t Owners::of(SliceId slice) {
  for (; slice != kNoSlice && knownOf(slice) == kUnvisited; slice = profile_.callerOf(slice)) chain_.push_back(slice);
  uint32_t owner = slice == kNoSlice ? kNone : knownOf(slice);
  for (; !chain_.empty(); chain_.pop_back()) owner = knownOf(chain_.back()) = rule_(chain_.back(), owner);
  return owner;
}

Owners nearestOfKind(const Profile& profile, OpKind kind) {
  return {profile,
          [&profile, kind](SliceId slice, SliceId outer) { return profile.opOf(slice).kind == kind ? slice : outer; }};
}

}  // namespace opscope
