#include "views/catalog.h"

#include "model/analysis/breakdown.h"

namespace opscope {

std::string_view idOf(View view) {
  return std::array{"timeline", "ops", "categories", "blocks", "metrics"}[static_cast<size_t>(view)];
}

bool hasData(View view, const Profile& profile) {
  switch (view) {
    case View::Timeline:
      return profile.hasTimeline();
    case View::Ops:
    case View::Categories:
      return !sectionsOf(profile).empty();
    case View::Blocks:
      return !profile.tiles.empty();
    case View::Metrics:
      return !profile.series.empty() || !profile.report.empty();
  }
  return false;
}

}  // namespace opscope
