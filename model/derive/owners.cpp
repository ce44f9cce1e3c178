#include "model/derive/owners.h"

namespace opscope {

namespace {

constexpr uint32_t kUnvisited = Owners::kNone - 1;
constexpr size_t kPageSlices = 4096;

}  // namespace

inline uint32_t& Owners::knownOf(SliceId slice) {
  std::vector<uint32_t>& page = pages_[slice / kPageSlices];
  if (page.empty()) [[unlikely]]
    page.resize(kPageSlices, kUnvisited);
  return page[slice % kPageSlices];
}

inline SliceId Owners::callerOf(SliceId slice) const {
  const SliceId other = detour_ ? detour_(slice) : kNoSlice;
  return other != kNoSlice ? other : profile_.callerOf(slice);
}

uint32_t Owners::of(SliceId slice) {
  if (slice == kNoSlice) return kNone;
  if (pages_.empty()) pages_.resize((profile_.slices.size() / kPageSlices) + 1);
  uint32_t& own = knownOf(slice);
  if (own != kUnvisited) return own;
  SliceId above = callerOf(slice);
  for (; above != kNoSlice && knownOf(above) == kUnvisited; above = callerOf(above)) chain_.push_back(above);
  uint32_t owner = above == kNoSlice ? kNone : knownOf(above);
  for (; !chain_.empty(); chain_.pop_back()) owner = knownOf(chain_.back()) = rule_(chain_.back(), owner);
  return own = rule_(slice, owner);
}

Owners nearestOfKind(const Profile& profile, OpKind kind) {
  return {profile,
          [&profile, kind](SliceId slice, SliceId outer) { return profile.opOf(slice).kind == kind ? slice : outer; }};
}

}  // namespace opscope
