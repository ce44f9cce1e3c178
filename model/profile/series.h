#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/enum_names.h"
#include "model/profile/time.h"
#include "model/profile/unit.h"

namespace opscope {

using GroupId = uint32_t;

enum class Semantic : uint8_t {
  None,
  Instant,
  Average,
  Cumulative,  // A running total, from any start.
  Delta,       // The change since the sample before.
  State,       // A code, never to be interpolated or averaged.
};

// The family of plot. The scale comes from the unit, and the drawing from the semantic.
enum class PlotHint : uint8_t { None, Number, Memory, Percentage, Frequency, Temperature, Power, Energy, Bandwidth };

EnumNames<Semantic> namesOf(Semantic any);
// The title is empty for the hints that name no family.
EnumNames<PlotHint> namesOf(PlotHint any);

struct Sample {
  Ticks time = 0;
  double value = 0;
};

// Values over time.
struct Series {
  // What analyses may take it for.
  enum class Role : uint8_t { None, MemoryInUse, Capacity, ComputeClock, ThrottleFlags, Utilisation };

  std::string name;
  std::string description;
  std::string topic;  // Sets it apart from others of its hint and unit, and names their plot.
  GroupId group = 0;
  Unit unit = Unit::None;
  Semantic semantic = Semantic::Instant;
  PlotHint plotHint = PlotHint::Number;
  Role role = Role::None;
  bool holds = true;            // A value stands until the next sample; otherwise it is a reading of a smooth quantity.
  std::vector<Sample> samples;  // In a finished Profile: in time order, and never empty.
  // Importers that fill in these two give them, and the samples, in time order.
  std::vector<uint64_t> codes;  // For a bitfield or a code: each sample's exact value.
  std::vector<Ticks> gaps;      // When it should have been sampled and was not. It is unknown until the next sample.
};

EnumNames<Series::Role> namesOf(Series::Role any);

// `sample` must be one of the series' own.
std::string formatSample(const Series& series, const Sample& sample);

}  // namespace opscope
