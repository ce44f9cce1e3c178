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

}  // namespace opscope
