#include "model/profile/unit.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "model/text/numbers.h"

namespace opscope {
namespace {

DisplayUnit baseUnitOf(Unit unit) {
  switch (unit) {
    case Unit::Bytes:
      return {"B"};
    case Unit::Hertz:
      return {"Hz"};
    case Unit::BytesPerSecond:
      return {"B/s"};
    case Unit::Millipercent:
      return {"%", 1e3};
    case Unit::MillidegreesCelsius:
      return {"°C", 1e3};
    case Unit::Microwatts:
      return {"W", 1e6};
    case Unit::Microjoules:
      return {"J", 1e6};
    case Unit::Nanoseconds:
      return {"ns"};
    case Unit::PerSecond:
      return {"/s"};
    default:
      return {};
  }
}

}  // namespace

EnumNames<Unit> namesOf(Unit /*any*/) {
  using enum Unit;
  static constexpr auto kNames = std::to_array<EnumName<Unit>>({
      {None, "none", "Number"},
      {Bytes, "bytes", "Bytes"},
      {Count, "count", "Count"},
      {Hertz, "hz", "Frequency"},
      {BytesPerSecond, "bytes_per_second", "Bandwidth"},
      {Millipercent, "millipercent", "Percentage"},
      {MillidegreesCelsius, "millidegrees_celsius", "Temperature"},
      {Microwatts, "microwatts", "Power"},
      {Microjoules, "microjoules", "Energy"},
      {Bitfield, "bitfield", "Flags"},
      {Code, "enum", "State"},
      {Nanoseconds, "ns", "Time"},
      {Cycles, "cycles", "Cycles"},
      {PerSecond, "per_second", "Rate"},
  });
  return kNames;
}

Unit rateUnitOf(Unit unit) {
  if (unit == Unit::Bytes) return Unit::BytesPerSecond;
  if (unit == Unit::Microjoules) return Unit::Microwatts;
  return unit == Unit::Cycles ? Unit::Hertz : Unit::PerSecond;
}

DisplayUnit displayUnitFor(double value, Unit unit) {
  constexpr std::array<std::string_view, 7> kPrefixes = {"", "k", "M", "G", "T", "P", "E"};
  constexpr std::array<std::string_view, 7> kBinaryPrefixes = {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};
  const DisplayUnit base = baseUnitOf(unit);
  if (unit == Unit::Nanoseconds) return {std::string(timeUnitFor(value).symbol), timeUnitFor(value).nanoseconds};
  if (unit == Unit::Millipercent || unit == Unit::MillidegreesCelsius) return baseUnitOf(unit);
  const bool binary = unit == Unit::Bytes;
  double size = base.size;
  size_t prefix = 0;
  for (; std::abs(value) >= 999.5 * size && prefix + 1 < kPrefixes.size(); ++prefix) size *= binary ? 1024 : 1000;
  return {fmt::format("{}{}", (binary ? kBinaryPrefixes : kPrefixes)[prefix], base.symbol), size};
}

std::string formatValue(double value, Unit unit) {
  if (unit == Unit::Bytes) return formatBytes(value);
  if (unit == Unit::Nanoseconds) return formatDuration(value);
  const DisplayUnit base = baseUnitOf(unit);
  if (unit == Unit::Millipercent) return formatSignificant(value / base.size) + "%";
  if (unit == Unit::MillidegreesCelsius) return formatSignificant(value / base.size) + "\u00A0°C";
  if (unit == Unit::Count && value == std::round(value) && std::abs(value) < 1e6)
    return formatCount(std::llround(value));
  return formatWithPrefix(value / base.size, base.symbol);
}

std::string formatCode(uint64_t code, Unit unit) {
  return unit == Unit::Bitfield ? fmt::format("{:#x}", code) : std::to_string(code);
}

}  // namespace opscope
