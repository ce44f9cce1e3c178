#include "model/profile/metric_report.h"

#include <array>

namespace opscope {

EnumNames<Distribution::Role> namesOf(Distribution::Role /*any*/) {
  using enum Distribution::Role;
  static constexpr auto kNames = std::to_array<EnumName<Distribution::Role>>({{None, "", ""},
                                                                              {Compile, "compile", "Compile"},
                                                                              {Execute, "execute", "Execute"},
                                                                              {Transfer, "transfer", "Transfer"}});
  return kNames;
}

EnumNames<Counter::Role> namesOf(Counter::Role /*any*/) {
  using enum Counter::Role;
  static constexpr auto kNames = std::to_array<EnumName<Counter::Role>>(
      {{None, ""}, {Steps, "steps"}, {Compiles, "compiles"}, {Fallback, "fallback"}, {ReadBack, "read-back"}});
  return kNames;
}

}  // namespace opscope
