#pragma once

#include <optional>

#include "model/import/iree/records.h"
#include "model/profile/time.h"

namespace opscope::iree {

// Whether a host time can be put on a timeline.
inline bool isUsable(int64_t hostNs) { return hostNs >= 0 && hostNs <= kMostTicks; }

// Maps one device's ticks to the host's clock, by a line through its first and last correlation.
class ClockFit {
 public:
  void add(const Record& record);

  bool exists() const;
  // Both need a fit, and give nothing for a result beyond any timeline.
  std::optional<Ticks> hostTimeOf(uint64_t tick) const;
  // By the driver's clock where that was recorded, as iree-profile does: it is read with the tick, not around it.
  std::optional<Ticks> lengthOf(uint64_t ticks) const;

 private:
  struct Point {
    uint64_t tick = 0;
    uint64_t driverNs = 0;  // 0 if not recorded. It has an origin of its own.
    Ticks hostNs = 0;
    bool usable = false;
  };

  std::optional<Point> first_;
  Point last_;
  bool unaligned_ = false;
};

}  // namespace opscope::iree
