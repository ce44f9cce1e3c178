#include "views/figures/request.h"

#include "model/tables/data_tables.h"
#include "views/pages/compare/compare_cards.h"
#include "views/pages/flame/flame_card.h"
#include "views/pages/metrics/metrics_cards.h"
#include "views/pages/ops/ops_figures.h"
#include "views/pages/overview/overview_cards.h"
#include "views/pages/ranks/ranks_cards.h"
#include "views/pages/roofline/roofline_cards.h"
#include "views/pages/timeline/timeline_figure.h"

namespace opscope {
namespace {

Figure withData(Figure figure, DataTable data) {
  figure.data = std::move(data);
  return figure;
}

template <typename Value>
std::shared_ptr<const Value> shared(Value value) {
  return std::make_shared<const Value>(std::move(value));
}

Figure overview(const Document& document, const FigureRequest& request) {
  const auto summary = shared(summaryOf(document, request.scope));
  return withData(overviewFigure(document, request.scope, *summary), overviewData(document.profile(), summary));
}

Figure timeline(const Document& document, const FigureRequest& request) {
  const Profile& profile = document.profile();
  const Scope& scope = request.scope;
  TimelineSetting setting{scope.rangeIn(profile), Lanes(document, request.lanes)};
  setting.scroll = std::clamp(request.scroll, 0, std::max(setting.lanes.scrollingHeight() - Lane::kOneRowHeight, 0));
  for (const TimeRange mark : request.marks) setting.marks.push_back({mark, true});
  if (!scope.filter.empty()) setting.highlight = shared(search(profile, scope.filter));
  Figure figure = timelineFigure(document, setting);
  figure.subtitle = figureOf(profile, {scope.range, {}, scope.filter}).subtitle;
  return withData(std::move(figure), slicesData(profile, scope));
}

OpReport reportFor(const Profile& profile, const FigureRequest& request) {
  return request.section ? opReport(profile, request.scope, *request.section, request.by)
                         : firstOpReport(profile, request.scope, std::nullopt, request.by);
}

Figure ops(const Document& document, const FigureRequest& request) {
  const auto report = shared(reportFor(document.profile(), request));
  return withData(opsFigure(document.profile(), request.scope, report), opsData(document.profile(), report));
}

Figure categories(const Document& document, const FigureRequest& request) {
  const Profile& profile = document.profile();
  std::vector<OpReport> reports = {reportFor(profile, request)};
  if (reports[0].section == Section::DeviceOps && std::ranges::count(reports[0].available, Section::HostOps) > 0)
    reports.push_back(opReport(profile, request.scope, Section::HostOps, request.by));
  return withData(categoriesFigure(profile, request.scope, reports), categoriesData(reports));
}

Figure flame(const Document& document, const FigureRequest& request) {
  const Profile& profile = document.profile();
  const Section section = request.section.value_or(sectionsOf(profile)[0]);
  const auto tree = shared(flameTree(
      profile, request.scope, {section, request.basis.value_or(flameBasesOf(profile, section)[0]), request.bottomUp}));
  const FlameLook look{tree, request.focus < tree->nodes.size() ? request.focus : 0, !request.scope.filter.empty()};
  return withData(flameFigure(profile, request.scope, look), flameData(profile, tree));
}

Figure roofline(const Document& document, const FigureRequest& request) {
  const auto points = shared(rooflineOf(document.profile(), request.scope, request.peaks));
  return withData(rooflineFigure(document.profile(), request.scope, points), rooflineData(points));
}

Figure blocks(const Document& document, const FigureRequest& request) {
  return withData(blocksFigure(document.profile(), request.scope, request.blocks), blocksData(document.profile()));
}

Figure metrics(const Document& document, const FigureRequest& request) {
  const Scope scope{request.scope.range, {}, request.pattern.empty() ? request.scope.filter : request.pattern};
  return withData(metricsFigure(document, scope.filter, scope.rangeIn(document.profile()), request.asRates),
                  metricsData(document.profile(), scope));
}

Figure ranks(const Document& document, const FigureRequest& request) {
  return withData(ranksFigure(document.run, {request.heat.value_or(firstHeatOf(*document.run))}),
                  ranksData(document.run));
}

Figure comparison(const Document& document, const FigureRequest& request) {
  const std::vector<ComparedItem>& rows = document.comparison->items;
  const ComparedItem* opened = request.focus >= 1 && request.focus <= rows.size() ? &rows[request.focus - 1] : nullptr;
  return withData(compareFigure(document.comparison, {.filter = request.scope.filter, .opened = opened}),
                  comparisonData(document.comparison));
}

}  // namespace

Figure figureFor(const Document& document, const FigureRequest& request) {
  // In the order of View.
  constexpr std::array kMakers = {overview, timeline, ops,     categories, flame,
                                  roofline, blocks,   metrics, ranks,      comparison};
  static_assert(kMakers.size() == kViews.size());
  Figure figure = kMakers[static_cast<size_t>(request.view)](document, request);
  figure.owner = shared(document);
  return figure;
}

}  // namespace opscope
