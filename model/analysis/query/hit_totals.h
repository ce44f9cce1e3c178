#pragma once

#include <optional>
#include <span>

#include "model/profile/profile.h"

namespace opscope {

// The time of a search's hits. Host and device cover the same wall time, and are never added together. Nor are two
// sections of one side: each has the first that has hits. A hit inside another counts once.
struct HitTotals {
  std::optional<double> deviceNs;
  std::optional<double> hostNs;
};

// `hits` are in order of their ids.
HitTotals totalsOf(const Profile& profile, std::span<const SliceId> hits);

}  // namespace opscope
