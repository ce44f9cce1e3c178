#pragma once

#include "model/digest/ranks/run.h"

namespace opscope {

// What a map of ranks by steps can show.
enum class Heat : uint8_t { Late, Waited, StepTime };
inline constexpr std::array kHeats = {Heat::Late, Heat::Waited, Heat::StepTime};
EnumNames<Heat> namesOf(Heat any);

// Lateness, unless no collectives match.
Heat firstHeatOf(const Run& run);
// Nothing where the rank has no such step, or it is not known.
std::optional<double> heatOf(const Run& run, Heat heat, size_t rank, size_t column);

struct HeatCell {
  size_t rank = 0;
  size_t column = 0;
  std::optional<double> ns;
};

struct HeatGrid {
  size_t rows = 0;
  size_t columns = 0;
  std::vector<HeatCell> cells;  // Row by row. Each is the highest of those that it stands for.
  double highestNs = 0;         // For lateness at least a tenth of a step, so that a healthy run looks cold.
};

HeatGrid heatGridOf(const Run& run, Heat heat, size_t mostRows, size_t mostColumns);

// Indices of all ranks: in order if they are few, or else the latest first.
std::vector<size_t> listedRanks(const Run& run, size_t few);
double medianStepOf(const Run& run);

}  // namespace opscope
