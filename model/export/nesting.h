#pragma once

#include <queue>
#include <vector>

#include "model/profile/time.h"

namespace opscope::chrome {

// Other viewers drop slices that overlap on a thread without nesting, so those go to lanes of their own.
class Nesting {
 public:
  explicit Nesting(const Clock& clock) : ticksPerNs_(clock.ticksPerNs) {}

  // Slices come by their start, the longer first.
  uint32_t place(TimeRange range, uint32_t parentLane);
  uint32_t lanes() const { return static_cast<uint32_t>(openEnds_.size()); }

 private:
  // Perfetto rounds a start and a length to nanoseconds one by one, and a half may go either way.
  struct Rounded {
    Ticks least;
    Ticks most;
  };

  Rounded rounded(Ticks ticks) const {
    return {(ticks + ((ticksPerNs_ - 1) / 2)) / ticksPerNs_, (ticks + (ticksPerNs_ / 2)) / ticksPerNs_};
  }

  using End = std::pair<Ticks, uint32_t>;

  Ticks ticksPerNs_;
  std::vector<std::vector<Rounded>> openEnds_{1};
  std::priority_queue<End, std::vector<End>, std::greater<>> freeFrom_;  // Of each lane but the first.
};

}  // namespace opscope::chrome
