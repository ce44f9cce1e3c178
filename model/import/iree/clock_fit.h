#pragma once

#include <optional>

#include "model/import/iree/records.h"
#include "model/profile/time.h"

namespace opscope::iree {

// Whether a host time can be put on a timeline.
inline bool isUsable(int64_t hostNs) { return hostNs >= 0 && hostNs <= kMostTicks; }

// So many nanoseconds in so many ticks.
class TickRate {
 public:
  static constexpr Ticks kTooLong = -1;

  TickRate() = default;
  TickRate(uint64_t ns, uint64_t ticks)
      : ns_(ns), ticks_(ticks), nsPerTick_(static_cast<double>(ns) / static_cast<double>(ticks)) {}

  // To the nearest, or kTooLong for more than any timeline holds.
  Ticks nsIn(uint64_t ticks) const {
    // Dividing 128 bits is slow. In this range the estimate is short by at most one, which the remainder shows, and the
    // remainder is small enough to survive products that wrap.
    const double estimate = static_cast<double>(ticks) * nsPerTick_;
    if (estimate >= 1e14 || ticks_ >= kMostTicks) return byLongDivision(ticks);
    const auto near = static_cast<Ticks>(estimate);
    const uint64_t rest = (ticks * ns_) + (ticks_ / 2) - (static_cast<uint64_t>(near) * ticks_);
    return near + (rest >= ticks_ ? 1 : 0);
  }

 private:
  Ticks byLongDivision(uint64_t ticks) const;

  uint64_t ns_ = 1;
  uint64_t ticks_ = 1;
  double nsPerTick_ = 1;
};

// Maps one device's ticks to the host's clock, by a line through its first and last correlation.
class ClockFit {
 public:
  void add(const Record& record);

  bool exists() const { return exists_; }

  // Both need a fit, and give nothing for a result beyond any timeline.
  std::optional<Ticks> hostTimeOf(uint64_t tick) const {
    const bool before = tick < first_->tick;
    const Ticks distance = byHost_.nsIn(before ? first_->tick - tick : tick - first_->tick);
    const Ticks time = first_->hostNs + (before ? -distance : distance);
    if (distance == TickRate::kTooLong || !isUsable(time)) return std::nullopt;
    return time;
  }
  std::optional<Ticks> lengthOf(uint64_t ticks) const {
    const Ticks length = forLengths_.nsIn(ticks);
    if (length == TickRate::kTooLong) return std::nullopt;
    return length;
  }

 private:
  struct Point {
    uint64_t tick = 0;
    uint64_t driverNs = 0;  // 0 if not recorded. It has an origin of its own.
    Ticks hostNs = 0;
    bool usable = false;
  };

  std::optional<Point> first_;
  bool unaligned_ = false;
  bool exists_ = false;
  TickRate byHost_;
  TickRate forLengths_;
};

}  // namespace opscope::iree
