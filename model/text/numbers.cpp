#include "model/text/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr std::array<TimeUnit, 4> kTimeUnits = {{{"s", 1e9}, {"ms", 1e6}, {"µs", 1e3}, {"ns", 1}}};
constexpr double kRoundsUpToThousand = 999.5;

std::string withThousands(std::string number) {
  const size_t firstDigit = number.starts_with('-') ? 1 : 0;
  for (size_t at = std::min(number.find('.'), number.size()); at > firstDigit + 3; at -= 3)
    number.insert(at - 3, 1, ',');
  return number;
}

std::string withDecimals(double value, int decimals) { return withThousands(fmt::format("{:.{}f}", value, decimals)); }

std::string withUnit(std::string_view number, std::string_view unit) {
  return unit.empty() ? std::string(number) : fmt::format("{}\u00A0{}", number, unit);
}

std::string wholeOrSignificant(double value) {
  return value == std::round(value) ? withDecimals(value, 0) : formatSignificant(value);
}

}  // namespace

TimeUnit timeUnitFor(double ns) {
  for (const TimeUnit& unit : kTimeUnits) {
    if (std::abs(ns) * 1000 >= unit.nanoseconds * kRoundsUpToThousand) return unit;
  }
  return kTimeUnits.back();
}

std::string formatSignificant(double value) {
  const double size = std::abs(value);
  if (size == 0) return "0";
  if (!std::isfinite(value) || size < 1e-4 || size >= 1e15) return fmt::format("{:.3g}", value);
  // The exponent after rounding, so that 9.996 becomes 10.0 and not 10.00.
  const int exponent = static_cast<int>(std::floor(std::log10(size * 1000 / kRoundsUpToThousand)));
  return withDecimals(value, std::max(0, 2 - exponent));
}

std::string formatCount(int64_t count) { return withThousands(std::to_string(count)); }

std::string formatDuration(double ns) {
  const TimeUnit unit = timeUnitFor(ns);
  return withUnit(unit.nanoseconds == 1 ? wholeOrSignificant(ns) : formatSignificant(ns / unit.nanoseconds),
                  unit.symbol);
}

std::string formatExactDuration(double ns) { return withUnit(withThousands(formatPlain(ns)), "ns"); }

std::string formatInUnit(double ns, TimeUnit unit) {
  const double value = ns / unit.nanoseconds;
  if (value == 0) return "0";
  return value < 0.0095 ? formatDuration(ns) : withDecimals(value, 3);  // It would keep one digit at most.
}

std::string formatBytes(double bytes) {
  constexpr std::array<std::string_view, 6> kUnits = {"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
  size_t unit = 0;
  for (; std::abs(bytes) >= kRoundsUpToThousand && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return withUnit(unit == 0 ? wholeOrSignificant(bytes) : formatSignificant(bytes), kUnits[unit]);
}

std::string formatPercent(double fraction) {
  if (fraction == 0) return "0%";
  if (fraction == 1) return "100%";
  if (fraction > 0 && fraction < 0.001) return "<0.1%";
  if (fraction < 1 && fraction > 0.999) return ">99.9%";
  return withDecimals(fraction * 100, 1) + "%";
}

std::string formatWithPrefix(double value, std::string_view unit) {
  constexpr std::array<std::string_view, 7> kPrefixes = {"", "k", "M", "G", "T", "P", "E"};
  size_t prefix = 0;
  for (; std::abs(value) >= kRoundsUpToThousand && prefix + 1 < kPrefixes.size(); ++prefix) value /= 1000;
  return withUnit(prefix == 0 ? wholeOrSignificant(value) : formatSignificant(value),
                  fmt::format("{}{}", kPrefixes[prefix], unit));
}

std::string formatTimeAtStep(double ns, double stepNs) {
  if (ns == 0) return "0";
  const TimeUnit unit = timeUnitFor(ns);
  const int decimals = std::clamp(static_cast<int>(std::ceil(std::log10(unit.nanoseconds / stepNs) - 1e-9)), 0, 12);
  std::string number = withDecimals(ns / unit.nanoseconds, decimals);
  while (decimals > 0 && number.ends_with('0')) number.pop_back();
  if (number.ends_with('.')) number.pop_back();
  return withUnit(number, unit.symbol);
}

std::string formatPlain(double value) {
  std::string number = fmt::format("{:.3f}", value);
  if (!contains(number, ".")) return number;
  while (number.ends_with('0')) number.pop_back();
  if (number.ends_with('.')) number.pop_back();
  return number;
}

std::string countOf(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

std::optional<double> parseDuration(std::string_view text) {
  constexpr std::array<TimeUnit, 8> kSpellings = {
      {{"ps", 1e-3}, {"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"μs", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"min", 60e9}}};
  text = trimmed(text);
  if (text == "0") return 0;
  for (const TimeUnit& unit : kSpellings) {
    if (!text.ends_with(unit.symbol)) continue;
    const auto value = parseNumber<double>(trimmed(text.substr(0, text.size() - unit.symbol.size())));
    if (!value || !std::isfinite(*value) || *value < 0) return std::nullopt;
    return *value * unit.nanoseconds;
  }
  return std::nullopt;
}

}  // namespace opscope
