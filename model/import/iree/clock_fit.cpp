#include "model/import/iree/clock_fit.h"

#include <absl/numeric/int128.h>

#include <numeric>

namespace opscope::iree {

Ticks TickRate::byLongDivision(uint64_t ticks) const {
  const absl::uint128 ns = ((absl::uint128(ticks) * ns_) + (ticks_ / 2)) / ticks_;
  return ns <= kMostTicks ? static_cast<Ticks>(ns) : kTooLong;
}

void ClockFit::add(const Record& record) {
  using namespace correlation;
  Point last{record[kTick], record.hasBit(kFlags, kHasDriverTime) ? record[kDriverNs] : 0,
             std::midpoint(record[kHostBegin], record[kHostEnd])};
  last.usable = record.hasBit(kFlags, kHasTick) && record.hasBit(kFlags, kHasHostTime) && isUsable(last.hostNs);
  if (!first_) first_ = last;
  unaligned_ = unaligned_ || record.hasBit(kFlags, kUnaligned);
  exists_ = !unaligned_ && first_->usable && last.usable && last.tick > first_->tick && last.hostNs > first_->hostNs;
  if (!exists_) return;
  const uint64_t ticks = last.tick - first_->tick;
  byHost_ = {static_cast<uint64_t>(last.hostNs - first_->hostNs), ticks};
  // By the driver's clock where that was recorded, as iree-profile does: it is read with the tick, not around it.
  const bool byDriver = first_->driverNs != 0 && last.driverNs > first_->driverNs;
  forLengths_ = byDriver ? TickRate(last.driverNs - first_->driverNs, ticks) : byHost_;
}

}  // namespace opscope::iree
