#include "views/flags.h"

#include "model/text/numbers.h"
#include "views/canvas/text.h"

namespace opscope {

QString flagValueOf(Ticks time, const Clock& clock) {
  for (const auto& [symbol, ns] : {std::pair("s", 1'000'000'000), {"ms", 1'000'000}, {"us", 1000}}) {
    const Ticks unit = clock.ticksPerNs * ns;
    if (time % unit == 0) return QString::number(time / unit) + symbol;
  }
  return qt(formatPlain(clock.toNs(time))) + "ns";
}

QString flagValueOf(TimeRange range, const Clock& clock) {
  return flagValueOf(range.begin, clock) + ':' + flagValueOf(range.end, clock);
}

}  // namespace opscope
