#include "model/profile/series.h"

#include <array>

#include "model/text/numbers.h"

namespace opscope {
namespace {

// Each in the order of its enum.
constexpr auto kUnitIds = std::to_array<std::string_view>({"none", "bytes"});
constexpr auto kSemanticIds = std::to_array<std::string_view>({"none", "instant"});
constexpr auto kPlotHintIds = std::to_array<std::string_view>({"none", "number", "memory"});

}  // namespace

std::string_view idOf(Unit unit) { return kUnitIds[static_cast<size_t>(unit)]; }
std::string_view idOf(Semantic semantic) { return kSemanticIds[static_cast<size_t>(semantic)]; }
std::string_view idOf(PlotHint hint) { return kPlotHintIds[static_cast<size_t>(hint)]; }

std::string formatValue(double value, Unit unit) {
  return unit == Unit::Bytes ? formatBytes(value) : formatWithPrefix(value, "");
}

}  // namespace opscope
