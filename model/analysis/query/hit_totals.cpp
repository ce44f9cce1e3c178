#include "model/analysis/query/hit_totals.h"

#include <algorithm>
#include <vector>

#include "model/base/cancellation.h"

namespace opscope {
namespace {

std::optional<double> totalOn(Side side, const Profile& profile, std::span<const SliceId> hits) {
  std::optional<Section> section;
  for (const SliceId hit : hits) {
    const Op& op = profile.opOf(hit);
    if (op.side == side) section = std::min(op.section, section.value_or(op.section));
  }
  if (!section) return std::nullopt;
  double ns = 0;
  std::vector<bool> covered(hits.back() + 1);  // A parent comes before its children.
  auto next = hits.begin();
  for (SliceId slice = hits.front(); slice <= hits.back(); ++slice) {
    stopIfCancelled(slice);
    const SliceId parent = profile.slices.parent[slice];
    covered[slice] = parent < slice && covered[parent];
    if (slice != *next) continue;
    ++next;
    const Op& op = profile.opOf(slice);
    if (covered[slice] || op.side != side || op.section != section) continue;
    covered[slice] = true;
    ns += profile.clock.toNs(profile.slices.length[slice]);
  }
  return ns;
}

}  // namespace

HitTotals totalsOf(const Profile& profile, std::span<const SliceId> hits) {
  return {totalOn(Side::Device, profile, hits), totalOn(Side::Host, profile, hits)};
}

}  // namespace opscope
