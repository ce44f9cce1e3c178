#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/profile/time.h"

namespace opscope {

using GroupId = uint32_t;

enum class Unit : uint8_t { None, Bytes };
enum class Semantic : uint8_t { None, Instant };  // Instant: a value holds until the next sample.
enum class PlotHint : uint8_t { None, Number, Memory };

std::string_view idOf(Unit unit);
std::string_view idOf(Semantic semantic);
std::string_view idOf(PlotHint hint);

std::string formatValue(double value, Unit unit);

struct Sample {
  Ticks time = 0;
  double value = 0;
};

// Values over time.
struct Series {
  std::string name;
  GroupId group = 0;
  Unit unit = Unit::None;
  Semantic semantic = Semantic::Instant;
  PlotHint plotHint = PlotHint::Number;
  std::vector<Sample> samples;  // In a finished Profile: in time order, and never empty.
};

}  // namespace opscope
