#include "model/profile/measure.h"

#include <array>

namespace opscope {

EnumNames<Measure::Kind> namesOf(Measure::Kind /*any*/) {
  using enum Measure::Kind;
  static constexpr auto kNames = std::to_array<EnumName<Measure::Kind>>({{Counter, "counter"},
                                                                         {Footprint, "footprint"},
                                                                         {Preparation, "preparation"},
                                                                         {Work, "work"},
                                                                         {Overhead, "overhead"}});
  return kNames;
}

MeasureId measureIdIn(std::vector<Measure>& measures, Measure measure) {
  const auto known = std::ranges::find_if(
      measures, [&](const Measure& one) { return one.name == measure.name && one.unit == measure.unit; });
  if (known != measures.end()) return static_cast<MeasureId>(known - measures.begin());
  measures.push_back(std::move(measure));
  return static_cast<MeasureId>(measures.size() - 1);
}

}  // namespace opscope
