#include "views/pages/registry.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "views/pages/blocks/blocks_spec.h"
#include "views/pages/compare/compare_spec.h"
#include "views/pages/flame/flame_spec.h"
#include "views/pages/hlo/hlo_spec.h"
#include "views/pages/memory/memory_spec.h"
#include "views/pages/metrics/metrics_spec.h"
#include "views/pages/ops/ops_spec.h"
#include "views/pages/overview/overview_spec.h"
#include "views/pages/path/path_spec.h"
#include "views/pages/query/query_spec.h"
#include "views/pages/ranks/ranks_spec.h"
#include "views/pages/roofline/roofline_spec.h"
#include "views/pages/steps/steps_spec.h"
#include "views/pages/timeline/timeline_spec.h"

namespace opscope {

Views allViews() {
  static constexpr std::array kViews = {&kOverviewView,   &kTimelineView, &kStepsView,  &kPathView,    &kOpsView,
                                        &kCategoriesView, &kFlameView,    &kMemoryView, &kHloView,     &kRooflineView,
                                        &kBlocksView,     &kMetricsView,  &kRanksView,  &kCompareView, &kQueryView};
  return kViews;
}

const ViewSpec* findView(std::string_view id) {
  const Views views = allViews();
  const auto found = std::ranges::find(views, id, &ViewSpec::id);
  return found == views.end() ? nullptr : *found;
}

std::vector<const ViewSpec*> allPages() {
  std::vector<const ViewSpec*> pages;
  std::ranges::copy_if(allViews(), std::back_inserter(pages),
                       [](const ViewSpec* view) { return view->window.make != nullptr; });
  std::ranges::sort(pages, {}, [](const ViewSpec* view) { return view->window.order; });
  return pages;
}

}  // namespace opscope
