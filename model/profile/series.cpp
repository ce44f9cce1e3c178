#include "model/profile/series.h"

#include <array>

namespace opscope {

EnumNames<Semantic> namesOf(Semantic /*any*/) {
  using enum Semantic;
  static constexpr auto kNames = std::to_array<EnumName<Semantic>>({{None, "none"},
                                                                    {Instant, "instant"},
                                                                    {Average, "average"},
                                                                    {Cumulative, "cumulative"},
                                                                    {Delta, "delta"},
                                                                    {State, "state"}});
  return kNames;
}

EnumNames<PlotHint> namesOf(PlotHint /*any*/) {
  using enum PlotHint;
  static constexpr auto kNames = std::to_array<EnumName<PlotHint>>({
      {None, "none", ""},
      {Number, "number", ""},
      {Memory, "memory", "Memory"},
      {Percentage, "percentage", "Percentage"},
      {Frequency, "frequency", "Frequency"},
      {Temperature, "temperature", "Temperature"},
      {Power, "power", "Power"},
      {Energy, "energy", "Energy"},
      {Bandwidth, "bandwidth", "Bandwidth"},
  });
  return kNames;
}

EnumNames<Series::Role> namesOf(Series::Role /*any*/) {
  using enum Series::Role;
  static constexpr auto kNames = std::to_array<EnumName<Series::Role>>({{None, ""},
                                                                        {MemoryInUse, "memory-in-use"},
                                                                        {Capacity, "capacity"},
                                                                        {ComputeClock, "compute-clock"},
                                                                        {ThrottleFlags, "throttle-flags"},
                                                                        {Utilisation, "utilisation"}});
  return kNames;
}

std::string formatSample(const Series& series, const Sample& sample) {
  if (series.codes.empty()) return formatValue(sample.value, series.unit);
  return formatCode(series.codes[static_cast<size_t>(&sample - series.samples.data())], series.unit);
}

}  // namespace opscope
