#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string_view>

#include "model/profile/time.h"

namespace opscope::perfetto {

struct ClockState {
  uint64_t offset = 0;  // To the trace's time. Sums with it wrap around.
  uint64_t unitNs = 1;
  std::optional<uint64_t> last;  // Of a clock whose timestamps are each the time since the one before.
};

// By their ids. Those from 64 to 127 are each sequence's own.
using ClockStates = absl::flat_hash_map<uint64_t, ClockState>;

// Brings the times of all clocks onto one.
class Clocks {
 public:
  static constexpr uint64_t kBootTime = 6;

  void addSnapshot(std::string_view snapshot, ClockStates& own);

  // Nothing for a clock of the sequence that no snapshot has defined.
  std::optional<Ticks> timeOf(uint64_t timestamp, uint64_t clock, ClockStates& own);

  // Unix time of the time 0, if a snapshot tells.
  std::optional<int64_t> epochNs() const;

  // Whether events use clocks that no snapshot before them related.
  bool mixed() const { return mixed_; }

 private:
  ClockStates shared_;
  std::optional<uint64_t> reference_;  // The first shared clock that an event used. No snapshot moves it.
  bool mixed_ = false;
};

}  // namespace opscope::perfetto
