#include "model/profile/series.h"

#include <array>

namespace opscope {
namespace {

// Each in the order of its enum.
constexpr auto kSemanticIds =
    std::to_array<std::string_view>({"none", "instant", "average", "cumulative", "delta", "state"});
constexpr auto kPlotHintNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"none", ""},
    {"number", ""},
    {"memory", "Memory"},
    {"percentage", "Percentage"},
    {"frequency", "Frequency"},
    {"temperature", "Temperature"},
    {"power", "Power"},
    {"energy", "Energy"},
    {"bandwidth", "Bandwidth"},
});

}  // namespace

std::string_view idOf(Semantic semantic) { return kSemanticIds[static_cast<size_t>(semantic)]; }
std::string_view idOf(PlotHint hint) { return kPlotHintNames[static_cast<size_t>(hint)].first; }
std::string_view titleOf(PlotHint hint) { return kPlotHintNames[static_cast<size_t>(hint)].second; }

std::string formatSample(const Series& series, const Sample& sample) {
  if (series.codes.empty()) return formatValue(sample.value, series.unit);
  return formatCode(series.codes[static_cast<size_t>(&sample - series.samples.data())], series.unit);
}

}  // namespace opscope
