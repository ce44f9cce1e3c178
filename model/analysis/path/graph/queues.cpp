#include "model/analysis/path/graph/queues.h"

#include <algorithm>

namespace opscope::path {
namespace {

constexpr size_t kMostRecentStreams = 32;
constexpr ptrdiff_t kMostNeighbours = 8;

}  // namespace

Queues::Queues(const Draft& draft)
    : draft_(draft),
      states_(draft.streams.size()),
      recent_(draft.profile.groups.size()),
      byEnd_(draft.profile.devices.size()) {
  const Profile& profile = draft.profile;
  std::vector<std::optional<GroupId>> processOfDevice(profile.devices.size());
  for (StreamId id = 0; id < states_.size(); ++id) {
    const Stream& stream = draft.streams[id];
    const Track& track = profile.tracks[stream.track];
    WorkId work = stream.begin;
    while (work < stream.end && profile.launchOf(draft.sliceOf(work)) == kNoSlice) ++work;
    if (work < stream.end) {
      const GroupId process = profile.groupOf(profile.launchOf(draft.sliceOf(work)));
      processOfDevice[stream.device] = process;
      if (track.stream) numbers_.try_emplace({process, *track.stream}, id);
    }
    for (work = stream.begin; work < stream.end; ++work) {
      byEnd_[stream.device].push_back(work);
      if (!profile.backlog.empty() && !profile.backlog.of(draft.sliceOf(work)).empty()) states_[id].last = work;
    }
  }
  for (StreamId id = 0; id < states_.size(); ++id) {
    const std::optional<GroupId> process = processOfDevice[draft.streams[id].device];
    if (process && states_[id].last != kNoWork) use(*process, id);
  }
  for (Works& works : byEnd_)
    std::ranges::stable_sort(works, {}, [&](WorkId work) { return draft.timeOf(endOf(work)); });
}

std::optional<Queues::StreamId> Queues::numbered(GroupId process, std::optional<int64_t> number) const {
  const auto found = number ? numbers_.find(std::pair(process, *number)) : numbers_.end();
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

void Queues::use(GroupId process, StreamId stream) {
  std::vector<StreamId>& recent = recent_[process];
  if (!recent.empty() && recent.back() == stream) return;
  std::erase(recent, stream);
  if (recent.size() == kMostRecentStreams) recent.erase(recent.begin());
  recent.push_back(stream);
}

void Queues::launch(GroupId process, WorkId work) {
  const StreamId stream = draft_.streamOf(work);
  use(process, stream);
  if (!isLaunched(work)) states_[stream].last = work;
}

bool Queues::isLaunched(WorkId work) const {
  const WorkId last = lastOn(draft_.streamOf(work));
  return last != kNoWork && work <= last;
}

Queues::Works Queues::markOf(StreamId stream) const {
  Works works = states_[stream].pending;
  if (lastOn(stream) != kNoWork) works.push_back(lastOn(stream));
  return works;
}

// Later work of a stream stands for the earlier.
void Queues::addPending(StreamId stream, const Works& works) {
  Works& pending = states_[stream].pending;
  for (const WorkId work : works) {
    const StreamId own = draft_.streamOf(work);
    const auto known = std::ranges::find(pending, own, [&](WorkId one) { return draft_.streamOf(one); });
    if (known != pending.end()) {
      *known = std::max(*known, work);
    } else if (own != stream && pending.size() < kMostRecentStreams) {
      pending.push_back(work);
    }
  }
}

Queues::Works::const_iterator Queues::firstEndingAfter(DeviceId device, Ticks time) const {
  return std::ranges::upper_bound(byEnd_[device], time, {}, [&](WorkId work) { return draft_.timeOf(endOf(work)); });
}

Queues::Works Queues::endedBy(DeviceId device, Ticks time) const {
  const auto last = std::make_reverse_iterator(firstEndingAfter(device, time));
  return {last, last + std::min(kMostNeighbours, byEnd_[device].crend() - last)};
}

std::span<const WorkId> Queues::endingAfter(DeviceId device, Ticks time) const {
  const auto first = firstEndingAfter(device, time);
  return {first, first + std::min(kMostNeighbours, byEnd_[device].end() - first)};
}

}  // namespace opscope::path
