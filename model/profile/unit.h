#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/base/enum_names.h"

namespace opscope {

// Values stay in the unit that their producer wrote, and are scaled only to be shown.
enum class Unit : uint8_t {
  None,
  Bytes,
  Count,
  Hertz,
  BytesPerSecond,
  Millipercent,
  MillidegreesCelsius,
  Microwatts,
  Microjoules,
  Bitfield,
  Code,
  Nanoseconds,
  Cycles,
  PerSecond,
};

// The title is what it measures: "Frequency".
EnumNames<Unit> namesOf(Unit any);
// The unit of its growth in a second.
Unit rateUnitOf(Unit unit);

// A unit for people, and how many of the raw unit make one of it.
struct DisplayUnit {
  std::string symbol;
  double size = 1;
};

// The largest in which `value` is at least 1.
DisplayUnit displayUnitFor(double value, Unit unit);

std::string formatValue(double value, Unit unit);
// For Bitfield and Code, whose values a double cannot hold.
std::string formatCode(uint64_t code, Unit unit);

}  // namespace opscope
