#include "model/profile/unit.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "model/text/numbers.h"

namespace opscope {
namespace {

struct UnitSpec {
  std::string_view id;
  std::string_view quantity;
  std::string_view symbol;
  double size = 1;  // Of the symbol's unit, in raw units.
};

// In the order of Unit.
constexpr auto kUnits = std::to_array<UnitSpec>({
    {"none", "Number", ""},
    {"bytes", "Bytes", "B"},
    {"count", "Count", ""},
    {"hz", "Frequency", "Hz"},
    {"bytes_per_second", "Bandwidth", "B/s"},
    {"millipercent", "Percentage", "%", 1e3},
    {"millidegrees_celsius", "Temperature", "°C", 1e3},
    {"microwatts", "Power", "W", 1e6},
    {"microjoules", "Energy", "J", 1e6},
    {"bitfield", "Flags", ""},
    {"enum", "State", ""},
    {"ns", "Time", "ns"},
    {"cycles", "Cycles", ""},
    {"per_second", "Rate", "/s"},
});

const UnitSpec& specOf(Unit unit) { return kUnits[static_cast<size_t>(unit)]; }

}  // namespace

std::string_view idOf(Unit unit) { return specOf(unit).id; }
std::string_view quantityOf(Unit unit) { return specOf(unit).quantity; }

Unit rateUnitOf(Unit unit) {
  if (unit == Unit::Bytes) return Unit::BytesPerSecond;
  if (unit == Unit::Microjoules) return Unit::Microwatts;
  return unit == Unit::Cycles ? Unit::Hertz : Unit::PerSecond;
}

DisplayUnit displayUnitFor(double value, Unit unit) {
  constexpr std::array<std::string_view, 7> kPrefixes = {"", "k", "M", "G", "T", "P", "E"};
  constexpr std::array<std::string_view, 7> kBinaryPrefixes = {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};
  const UnitSpec& spec = specOf(unit);
  if (unit == Unit::Nanoseconds) return {std::string(timeUnitFor(value).symbol), timeUnitFor(value).nanoseconds};
  if (unit == Unit::Millipercent || unit == Unit::MillidegreesCelsius) return {std::string(spec.symbol), spec.size};
  const bool binary = unit == Unit::Bytes;
  double size = spec.size;
  size_t prefix = 0;
  for (; std::abs(value) >= 999.5 * size && prefix + 1 < kPrefixes.size(); ++prefix) size *= binary ? 1024 : 1000;
  return {fmt::format("{}{}", (binary ? kBinaryPrefixes : kPrefixes)[prefix], spec.symbol), size};
}

std::string formatValue(double value, Unit unit) {
  if (unit == Unit::Bytes) return formatBytes(value);
  if (unit == Unit::Nanoseconds) return formatDuration(value);
  const UnitSpec& spec = specOf(unit);
  if (unit == Unit::Millipercent) return formatSignificant(value / spec.size) + "%";
  if (unit == Unit::MillidegreesCelsius) return formatSignificant(value / spec.size) + "\u00A0°C";
  if (unit == Unit::Count && value == std::round(value) && std::abs(value) < 1e6)
    return formatCount(std::llround(value));
  return formatWithPrefix(value / spec.size, spec.symbol);
}

std::string formatCode(uint64_t code, Unit unit) {
  return unit == Unit::Bitfield ? fmt::format("{:#x}", code) : std::to_string(code);
}

}  // namespace opscope
