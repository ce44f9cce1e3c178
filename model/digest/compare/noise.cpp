#include "model/digest/compare/noise.h"

#include <array>
#include <cmath>
#include <numeric>

namespace opscope {
namespace {

double studentT975(size_t degrees) {
  constexpr std::array kFirst = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228};
  if (degrees <= kFirst.size()) return kFirst[degrees - 1];
  // The Cornish-Fisher series, which from here on is right to three decimals.
  const double step = 1 / static_cast<double>(degrees);
  return 1.959964 + (step * (2.372272 + (step * (2.822500 + (step * 2.555850)))));
}

}  // namespace

double meanOf(std::span<const double> values) {
  return values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::optional<double> predictionMargin(std::span<const double> repeats) {
  if (repeats.size() < 2) return std::nullopt;
  const auto count = static_cast<double>(repeats.size());
  const double mean = meanOf(repeats);
  double squares = 0;
  for (const double value : repeats) squares += (value - mean) * (value - mean);
  return studentT975(repeats.size() - 1) * std::sqrt(squares / (count - 1) * (1 + (1 / count)));
}

}  // namespace opscope
