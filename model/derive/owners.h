#pragma once

#include <functional>

#include "model/profile/profile.h"

namespace opscope {

// Something that each slice takes from its caller (Profile::callerOf), or replaces: its operator, its module, its node
// in a flame graph. Each slice is visited once, so the depth of a stack costs nothing. It is for one thread.
class Owners {
 public:
  static constexpr uint32_t kNone = kNoSlice;
  // Gives a slice's owner from its caller's, which is kNone where it has no caller.
  using Rule = std::function<uint32_t(SliceId slice, uint32_t ofCaller)>;

  // Gives another caller for a slice, or kNoSlice for its own. Following it must come to an end.
  using Detour = std::function<SliceId(SliceId slice)>;

  Owners(const Profile& profile, Rule rule, Detour detour = {})
      : profile_(profile), rule_(std::move(rule)), detour_(std::move(detour)) {}

  // kNone for kNoSlice.
  uint32_t of(SliceId slice);

 private:
  uint32_t& knownOf(SliceId slice);
  SliceId callerOf(SliceId slice) const;

  const Profile& profile_;
  Rule rule_;
  Detour detour_;
  std::vector<std::vector<uint32_t>>
      pages_;  // Of known owners. Each is made when needed, so one question costs little.
  std::vector<SliceId> chain_;
};

// The nearest of a slice and its callers whose op is of this kind.
Owners nearestOfKind(const Profile& profile, OpKind kind);

// The operator that launched device work; kNoSlice where there is none.
class LaunchingOperators {
 public:
  explicit LaunchingOperators(const Profile& profile)
      : profile_(profile), operators_(nearestOfKind(profile, OpKind::Operator)) {}

  SliceId of(SliceId work) { return operators_.of(profile_.launchOf(work)); }
  SliceId of(Edge launch) { return operators_.of(launch.from); }

 private:
  const Profile& profile_;
  Owners operators_;
};

}  // namespace opscope
