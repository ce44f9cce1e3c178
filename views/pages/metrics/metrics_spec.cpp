#include "views/pages/metrics/metrics_spec.h"

#include <array>

#include "model/tables/data_tables.h"
#include "views/canvas/text.h"
#include "views/pages/metrics/metrics_cards.h"
#include "views/pages/metrics/metrics_page.h"

namespace opscope {
namespace {

constexpr auto kFlags = std::to_array<Flag>({{"pattern", "only those that match this regular expression.", "REGEX"},
                                             {"growth", "draws running totals as such, and not as rates."}});

bool hasMetrics(const Document& document) {
  return !document.profile().series.empty() || !document.profile().report.empty();
}

Figure draw(const Document& document, const ViewOptions& options) {
  const auto own = options.as<MetricsOptions>();
  const Query pattern = Query::ofPattern(own.pattern).value_or(Query());
  const Scope scope{.range = options.scope.range, .filter = pattern.empty() ? options.scope.filter : pattern};
  Figure figure = metricsFigure(document, scope.filter, scope.rangeIn(document.profile()), own.asRates);
  figure.data = metricsData(document.profile(), scope);
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  MetricsOptions own{.pattern = flags.value("pattern"), .asRates = !flags.isSet("growth")};
  if (const auto query = Query::ofPattern(own.pattern); !query.ok()) flags.fail(std::string(query.status().message()));
  return own;
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  const auto own = options.as<MetricsOptions>();
  QStringList flags;
  if (!own.pattern.empty()) flags << "--pattern" << qt(own.pattern);
  if (!own.asRates) flags << "--growth";
  return flags;
}

}  // namespace

constexpr ViewSpec kMetricsView = {
    .id = "metrics",
    .title = "Metrics",
    .hasData = hasMetrics,
    .figure = draw,
    .window = {.make = makePage<MetricsPage>, .key = "Ctrl+6", .order = 60, .shows = Evidence::Place::Metrics},
    .report = {.order = 100},
    .commandLine = {kFlags, readFlags, writeFlags},
};

}  // namespace opscope
