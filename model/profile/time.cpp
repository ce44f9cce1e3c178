#include "model/profile/time.h"

#include <array>

#include "model/text/numbers.h"

namespace opscope {

std::string Clock::format(double ns) const {
  return kind == Kind::Samples ? countOf(std::llround(ns / kNsPerSample), "sample") : formatDuration(ns);
}

EnumNames<Clock::Kind> namesOf(Clock::Kind /*any*/) {
  using enum Clock::Kind;
  static constexpr auto kNames =
      std::to_array<EnumName<Clock::Kind>>({{Time, "time"}, {Samples, "samples"}, {Dumps, "dumps"}});
  return kNames;
}

}  // namespace opscope
