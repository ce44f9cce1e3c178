#include "views/pages/metrics/metrics_cards.h"

#include <utility>

#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/pages/metrics/memory_card.h"
#include "views/pages/metrics/report_cards.h"

namespace opscope {
namespace {

// In pairs, since one is about half as high as the plot that it stands beside.
void addPeakCards(const Profile& profile, const Plot& plot, const std::vector<MemoryPeak>& peaks, Cards& cards) {
  Cards pair;
  for (const MemoryPeak& peak : peaks) {
    if (std::ranges::count(plot.curves, peak.series) > 0) pair.push_back(memoryPeakCard(profile, peak));
    if (pair.size() == 2) cards.push_back(stackedCard(std::exchange(pair, {})));
  }
  if (!pair.empty()) cards.push_back(pair[0]);
}

}  // namespace

Cards metricsCards(const Document& document, const Query& filter, const std::shared_ptr<const PlotLook>& look,
                   const std::vector<MemoryPeak>& peaks) {
  const MetricReport& report = document.profile().report;
  const std::vector<Plot> plots = plotsOf(document.index().series, filter);
  Cards cards;
  if (const auto headlines = roleHeadlines(report); filter.empty() && !headlines.empty())
    cards.push_back(headlinesCard(headlines));
  // Where there are many counters, their plots would bury the tables.
  const auto addPlots = [&](bool ofTime) {
    for (const Plot& plot : plots) {
      if ((plot.unit == Unit::Nanoseconds) != ofTime) continue;
      cards.push_back(plotCard(document, plot, look));
      addPeakCards(document.profile(), plot, peaks, cards);
    }
  };
  addPlots(true);
  for (const DistributionGroup& group : distributionsByUnit(report, filter)) cards.push_back(distributionsCard(group));
  if (const auto counters = rankedCounters(report, filter); !counters.empty()) cards.push_back(countersCard(counters));
  addPlots(false);
  if (cards.empty()) cards.push_back(noticeCard("No metric matches " + lineOf(filter.text())));
  return cards;
}

Figure metricsFigure(const Document& document, const Query& filter, TimeRange range, bool asRates) {
  Figure figure = figureOf(document.profile(), {range, {}, filter});
  figure.title = "Metrics";
  setBody(figure,
          metricsCards(document, filter, std::make_shared<PlotLook>(PlotLook{.range = range, .asRates = asRates}),
                       memoryPeaks(document.capture(), {range})));
  return figure;
}

}  // namespace opscope
