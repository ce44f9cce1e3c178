#include "views/catalog.h"

#include "model/analysis/ops/breakdown.h"
#include "model/analysis/ops/roofline.h"

namespace opscope {

std::string_view idOf(View view) {
  return std::array{"overview", "timeline", "ops",     "categories", "flame",
                    "roofline", "blocks",   "metrics", "ranks",      "compare"}[static_cast<size_t>(view)];
}

std::string titleOf(View view) {
  std::string title(idOf(view));
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  return title;
}

bool hasData(View view, const Profile& profile) {
  switch (view) {
    case View::Overview:
      return true;
    case View::Flame:
      return !sectionsOf(profile).empty() && sectionsOf(profile)[0] != Section::Untimed &&
             !needsSlices(GroupBy::Scope, profile);
    case View::Roofline:
      return hasCosts(profile);
    case View::Timeline:
      return profile.hasTimeline();
    case View::Ops:
    case View::Categories:
      return !sectionsOf(profile).empty();
    case View::Blocks:
      return !profile.tiles.empty();
    case View::Metrics:
      return !profile.series.empty() || !profile.report.empty();
    case View::Ranks:
    case View::Compare:
      break;
  }
  return false;
}

bool hasData(View view, const Document& document) {
  if (view == View::Ranks) return document.run != nullptr;
  return view == View::Compare ? document.comparison != nullptr : hasData(view, document.profile());
}

}  // namespace opscope
