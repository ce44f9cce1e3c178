#include "model/import/perfetto/clocks.h"

#include <algorithm>
#include <vector>

#include "model/io/wire.h"

namespace opscope::perfetto {
namespace {

constexpr uint64_t kRealTime = 1;

bool isOfSequence(uint64_t clock) { return clock >= 64 && clock < 128; }

struct Reading {
  uint64_t clock = 0;
  uint64_t timestamp = 0;
  bool incremental = false;
  uint64_t unitNs = 1;

  uint64_t ns() const { return timestamp * unitNs; }
};

std::vector<Reading> readingsIn(std::string_view snapshot) {
  std::vector<Reading> readings;
  forEachField(snapshot, [&](const WireField& clock) {
    if (!clock.isBytes(1)) return;
    Reading& reading = readings.emplace_back();
    forEachField(clock.bytes, [&](const WireField& field) {
      if (field.isVarint(1)) reading.clock = field.value;
      if (field.isVarint(2)) reading.timestamp = field.value;
      if (field.isVarint(3)) reading.incremental = field.value != 0;
      if (field.isVarint(4)) reading.unitNs = std::max<uint64_t>(field.value, 1);
    });
  });
  return readings;
}

}  // namespace

void Clocks::addSnapshot(std::string_view snapshot, ClockStates& own) {
  const std::vector<Reading> readings = readingsIn(snapshot);
  if (readings.empty()) return;
  const Reading anchor = std::ranges::max(readings, {}, [&](const Reading& one) {
    return std::tuple(one.clock == reference_, shared_.contains(one.clock), one.clock == kBootTime,
                      !isOfSequence(one.clock));
  });
  const auto known = shared_.find(anchor.clock);
  const uint64_t now = anchor.ns() + (known == shared_.end() ? 0 : known->second.offset);
  for (const Reading& one : readings)
    (isOfSequence(one.clock) ? own : shared_)[one.clock] = {
        now - one.ns(), one.unitNs, one.incremental ? std::optional(one.timestamp) : std::nullopt};
}

std::optional<Ticks> Clocks::timeOf(uint64_t timestamp, uint64_t clock, ClockStates& own) {
  ClockStates& states = isOfSequence(clock) ? own : shared_;
  auto found = states.find(clock);
  if (found == states.end()) {
    if (isOfSequence(clock)) return std::nullopt;
    mixed_ = mixed_ || reference_;
    found = states.try_emplace(clock).first;
  }
  if (!reference_ && !isOfSequence(clock)) reference_ = clock;
  ClockState& state = found->second;
  if (state.last) timestamp = *state.last += timestamp;
  return static_cast<Ticks>((timestamp * state.unitNs) + state.offset);
}

std::optional<int64_t> Clocks::epochNs() const {
  const auto real = shared_.find(kRealTime);
  return real == shared_.end() ? std::nullopt : std::optional(static_cast<int64_t>(-real->second.offset));
}

}  // namespace opscope::perfetto
