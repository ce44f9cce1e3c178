#include "app/cli/figures.h"

#include "views/blocks/blocks_painter.h"
#include "views/flame/flame_card.h"
#include "views/metrics/metrics_cards.h"
#include "views/ops/ops_figures.h"
#include "views/overview/overview_cards.h"
#include "views/roofline/roofline_cards.h"
#include "views/timeline/timeline_figure.h"

namespace opscope::cli {
namespace {

Figure timeline(const Document& document, const Scope& scope) {
  const Profile& profile = document.profile();
  const auto hits = scope.filter.empty() ? nullptr : std::make_shared<const SliceSet>(search(profile, scope.filter));
  return timelineFigure(document, {.range = scope.rangeIn(profile), .lanes = Lanes(document), .highlight = hits});
}

OpReport reportFor(const Profile& profile, const Scope& scope, const FigureChoices& choices) {
  return choices.section ? opReport(profile, scope, *choices.section, choices.by)
                         : firstOpReport(profile, scope, std::nullopt, choices.by);
}

Figure categories(const Profile& profile, const Scope& scope, const FigureChoices& choices) {
  std::vector<OpReport> reports = {reportFor(profile, scope, choices)};
  if (reports[0].section == Section::DeviceOps && std::ranges::count(reports[0].available, Section::HostOps) > 0) {
    reports.push_back(opReport(profile, scope, Section::HostOps, choices.by));
  }
  return categoriesFigure(profile, scope, reports);
}

Figure flame(const Profile& profile, const Scope& scope, const FigureChoices& choices) {
  const Section section = choices.section.value_or(sectionsOf(profile)[0]);
  const FlameRequest request{section, flameBasesOf(profile, section)[0], choices.bottomUp};
  return flameFigure(profile, scope,
                     {.tree = std::make_shared<const FlameTree>(flameTree(profile, scope, request)),
                      .searching = !scope.filter.empty()});
}

}  // namespace

Figure figureFor(View view, const std::shared_ptr<const Profile>& profile, const Scope& scope,
                 const FigureChoices& choices) {
  switch (view) {
    case View::Overview:
      return overviewFigure(Document(profile), scope, summarise(*profile, scope));
    case View::Timeline:
      return timeline(Document(profile), scope);
    case View::Ops:
      return opsFigure(*profile, scope, std::make_shared<const OpReport>(reportFor(*profile, scope, choices)), false);
    case View::Categories:
      return categories(*profile, scope, choices);
    case View::Flame:
      return flame(*profile, scope, choices);
    case View::Roofline:
      return rooflineFigure(*profile, scope,
                            std::make_shared<const Roofline>(rooflineOf(*profile, scope, choices.peaks)));
    case View::Blocks:
      return blocksFigure(*profile, scope, {});
    case View::Metrics:
    case View::Ranks:
    case View::Compare:
      break;
  }
  return metricsFigure(Document(profile), scope.filter, scope.rangeIn(*profile));
}

}  // namespace opscope::cli
