#include "model/import/iree/clock_fit.h"

#include <absl/numeric/int128.h>

#include <numeric>

namespace opscope::iree {
namespace {

// value * numerator / denominator, to the nearest.
std::optional<Ticks> scaled(uint64_t value, uint64_t numerator, uint64_t denominator) {
  // Dividing 128 bits is slow. In this range the estimate is short by at most one, which the remainder shows, and the
  // remainder is small enough to survive products that wrap.
  const double estimate =
      static_cast<double>(value) * static_cast<double>(numerator) / static_cast<double>(denominator);
  if (estimate < 1e14 && denominator < kMostTicks) {
    const auto near = static_cast<Ticks>(estimate);
    const uint64_t rest = (value * numerator) + (denominator / 2) - (static_cast<uint64_t>(near) * denominator);
    return near + (rest >= denominator ? 1 : 0);
  }
  const absl::uint128 result = ((absl::uint128(value) * numerator) + (denominator / 2)) / denominator;
  return result <= kMostTicks ? std::optional(static_cast<Ticks>(result)) : std::nullopt;
}

}  // namespace

void ClockFit::add(const Record& record) {
  using namespace correlation;
  last_ = {record[kTick], record.hasBit(kFlags, kHasDriverTime) ? record[kDriverNs] : 0,
           std::midpoint(record[kHostBegin], record[kHostEnd])};
  last_.usable = record.hasBit(kFlags, kHasTick) && record.hasBit(kFlags, kHasHostTime) && isUsable(last_.hostNs);
  if (!first_) first_ = last_;
  unaligned_ = unaligned_ || record.hasBit(kFlags, kUnaligned);
}

bool ClockFit::exists() const {
  return first_ && !unaligned_ && first_->usable && last_.usable && last_.tick > first_->tick &&
         last_.hostNs > first_->hostNs;
}

std::optional<Ticks> ClockFit::hostTimeOf(uint64_t tick) const {
  const bool before = tick < first_->tick;
  const auto distance = scaled(before ? first_->tick - tick : tick - first_->tick,
                               static_cast<uint64_t>(last_.hostNs - first_->hostNs), last_.tick - first_->tick);
  if (!distance) return std::nullopt;
  const Ticks time = first_->hostNs + (before ? -*distance : *distance);
  return isUsable(time) ? std::optional(time) : std::nullopt;
}

std::optional<Ticks> ClockFit::lengthOf(uint64_t ticks) const {
  const bool byDriver = first_->driverNs != 0 && last_.driverNs > first_->driverNs;
  return scaled(ticks,
                byDriver ? last_.driverNs - first_->driverNs : static_cast<uint64_t>(last_.hostNs - first_->hostNs),
                last_.tick - first_->tick);
}

}  // namespace opscope::iree
