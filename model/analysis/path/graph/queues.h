#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "model/analysis/path/graph/draft.h"

namespace opscope::path {

// What the streams hold, while the host's calls are gone through in time order.
class Queues {
 public:
  using StreamId = uint32_t;  // Into the draft's streams.
  using Works = std::vector<WorkId>;

  explicit Queues(const Draft& draft);

  std::optional<StreamId> numbered(GroupId process, std::optional<int64_t> number) const;
  // The streams that a process used last. They are few, so that a call costs the same however many there are.
  const std::vector<StreamId>& recentOf(GroupId process) const { return recent_[process]; }

  void launch(GroupId process, WorkId work);
  bool isLaunched(WorkId work) const;
  WorkId lastOn(StreamId stream) const { return states_[stream].last; }
  // What an event that is recorded now stands for: the stream's last work, and what the stream still waits for.
  Works markOf(StreamId stream) const;

  void addPending(StreamId stream, const Works& works);
  Works takePending(StreamId stream) { return std::exchange(states_[stream].pending, {}); }

  // The work of a device that ended last by `time`, the latest first, and that which ends next. Both are few.
  Works endedBy(DeviceId device, Ticks time) const;
  std::span<const WorkId> endingAfter(DeviceId device, Ticks time) const;

 private:
  struct State {
    WorkId last = kNoWork;
    Works pending;
  };

  void use(GroupId process, StreamId stream);
  Works::const_iterator firstEndingAfter(DeviceId device, Ticks time) const;

  const Draft& draft_;
  std::vector<State> states_;
  std::vector<std::vector<StreamId>> recent_;
  std::vector<Works> byEnd_;  // By device.
  absl::flat_hash_map<std::pair<GroupId, int64_t>, StreamId> numbers_;
};

}  // namespace opscope::path
