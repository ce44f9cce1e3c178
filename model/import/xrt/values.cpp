#include "model/import/xrt/values.h"

#include <array>
#include <cmath>

#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::xrt {
namespace {

// Takes the number before `symbol` off the end of `text`.
std::optional<double> takePart(std::string_view& text, std::string_view symbol) {
  if (!text.ends_with(symbol)) return std::nullopt;
  const std::string_view rest = text.substr(0, text.size() - symbol.size());
  const size_t start = rest.find_last_not_of("0123456789.") + 1;
  const auto number = parseNumber<double>(rest.substr(start));
  if (number) text = rest.substr(0, start);
  return number;
}

// The writer rounds each part to the nearest, but prints the rest as if it had rounded down. So a part is one too high
// whenever what follows it is more than half its unit.
std::optional<double> parseTime(std::string_view text) {
  constexpr std::array<TimeUnit, 5> kParts = {{{"ms", 1e6}, {"s", 1e9}, {"m", 60e9}, {"h", 3600e9}, {"d", 86400e9}}};
  const auto microseconds = takePart(text, "us");
  if (!microseconds) return std::nullopt;
  double ns = std::round(*microseconds * 1000);
  for (const TimeUnit& unit : kParts) {
    const auto part = takePart(text, unit.symbol);
    if (part) ns += std::max(*part - (ns > unit.nanoseconds / 2 ? 1 : 0), 0.0) * unit.nanoseconds;
  }
  return text.empty() ? std::optional(ns) : std::nullopt;
}

}  // namespace

std::optional<Value> parseValue(std::string_view spelling) {
  // Before 2020 a time of under a microsecond was printed as nothing.
  if (spelling.empty()) return Value{0, Unit::Nanoseconds};
  if (const auto ns = parseTime(spelling)) return Value{*ns, Unit::Nanoseconds};
  if (spelling.ends_with("nanus")) return Value{std::nan(""), Unit::Nanoseconds};
  Value value{1, Unit::None};
  if (spelling.size() > 1 && spelling.ends_with('B')) {
    spelling.remove_suffix(1);
    const size_t power = std::string_view("KMGTP").find(spelling.back()) + 1;
    if (power > 0) spelling.remove_suffix(1);
    value = {std::pow(1024, power), Unit::Bytes};
  }
  const auto number = parseNumber<double>(spelling);
  // Without its two decimals it has been cut.
  if (!number || (std::isfinite(*number) && (spelling.size() < 3 || spelling[spelling.size() - 3] != '.')))
    return std::nullopt;
  value.value *= *number;
  return value;
}

}  // namespace opscope::xrt
