#include "model/import/assembly/places.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/producers/devices.h"
#include "model/text/strings.h"

namespace opscope {

Places::Process& Places::process(uint64_t key, std::optional<int64_t> pid) {
  Process*& known = processesByKey_[key];
  if (known == nullptr) {
    requireAtMost(processes_.size() + 1, limits::kTracks, "processes");
    known = &processes_.emplace_back(Process{pid, processes_.size() + 1});
  }
  return *known;
}

Places::Process* Places::findProcess(uint64_t key) const {
  const auto found = processesByKey_.find(key);
  return found == processesByKey_.end() ? nullptr : found->second;
}

DeviceId Places::device(const std::string& name, int64_t machine) {
  const auto [entry, isNew] = devices_.try_emplace({name, machine});
  if (isNew) entry->second = builder_.addDevice({name});
  return entry->second;
}

DeviceId Places::gpu(int64_t index, int64_t machine) {
  const auto [entry, isNew] = gpus_.try_emplace({index, machine});
  if (isNew) entry->second = device(fmt::format("GPU {}", index), machine);
  return entry->second;
}

Device* Places::findGpu(int64_t index) {
  const auto found = gpus_.find(std::pair<int64_t, int64_t>(index, 0));
  return found == gpus_.end() ? nullptr : &builder_.device(found->second);
}

TrackDraft& Places::thread(Process& process, int64_t tid) {
  TrackDraft*& track = tracks_[{process.number, kOnHost, Lane::Stream, tid}];
  if (track == nullptr) {
    track = &builder_.addTrack(0, fmt::format("Thread {}", tid));
    track->sortIndex = tid;
    putOnHost(*track, process);
  }
  return *track;
}

TrackDraft& Places::spansOf(Process& process) {
  TrackDraft*& track = tracks_[{process.number, kOnHost, Lane::Queue, 0}];
  if (track == nullptr) {
    track = &builder_.addTrack(groupOf(process), "Async");
    track->sortIndex = std::numeric_limits<int64_t>::max();
  }
  return *track;
}

TrackDraft& Places::stream(Process& process, DeviceId device, int64_t number, Lane lane) {
  TrackDraft*& track = tracks_[{process.number, device, lane, number}];
  if (track == nullptr) {
    track = &builder_.addTrack(
        0, lane == Lane::Copies ? "Copies" : fmt::format("{} {}", lane == Lane::Queue ? "Queue" : "Stream", number));
    if (lane == Lane::Stream) track->track.stream = number;
    putOnDevice(*track, process, device);
  }
  return *track;
}

void Places::nameThread(const Process& process, int64_t tid, std::string_view name) {
  const auto found = tracks_.find(TrackKey(process.number, kOnHost, Lane::Stream, tid));
  if (found != tracks_.end() && !name.empty()) found->second->track.name = fmt::format("{} {}", validUtf8(name), tid);
}

void Places::nameStream(const Process& process, int64_t number, std::string_view name) {
  for (const auto& [device, group] : process.devices) {
    const auto found = tracks_.find(TrackKey(process.number, device, Lane::Stream, number));
    if (found != tracks_.end() && !name.empty())
      found->second->track.name = fmt::format("Stream {} ({})", number, validUtf8(name));
  }
}

void Places::putOnHost(TrackDraft& track, Process& process) {
  track.track.group = groupOf(process);
  process.threads.push_back(&track);
}

void Places::putOnDevice(TrackDraft& track, Process& process, DeviceId device) {
  const auto [entry, isNew] = process.devices.try_emplace(device);
  if (isNew) entry->second = builder_.addGroup({builder_.device(device).name, Side::Device, device});
  firstGroups_.try_emplace(device, entry->second);
  track.track.group = entry->second;
  track.track.device = device;
  process.streams.push_back(&track);
}

GroupId Places::groupOf(Process& process) {
  if (!process.host) process.host = builder_.addGroup({});
  return *process.host;
}

GroupId Places::groupOf(DeviceId device) {
  const auto [entry, isNew] = firstGroups_.try_emplace(device);
  if (isNew) entry->second = builder_.addGroup({builder_.device(device).name, Side::Device, device});
  return entry->second;
}

bool Places::hasDeviceWork() const {
  return std::ranges::any_of(processes_, [](const Process& one) { return !one.streams.empty(); });
}

// Those that communicate; or else all that work, if each has devices of its own.
std::vector<Places::Process*> Places::membersOfJob() {
  std::vector<Process*> working;
  std::set<DeviceId> devices;
  bool shared = false;
  for (Process& process : processes_) {
    if (!process.streams.empty()) working.push_back(&process);
    for (const auto& [device, group] : process.devices) shared = !devices.insert(device).second || shared;
  }
  if (working.size() < 2) return working;
  const auto hasComm = [&](const TrackDraft* track) {
    return std::ranges::any_of(
        track->slices, [&](const SliceDraft& slice) { return builder_.op(slice.op).activity == Activity::Comm; });
  };
  std::vector<Process*> communicating;
  std::ranges::copy_if(working, std::back_inserter(communicating),
                       [&](const Process* one) { return std::ranges::any_of(one->streams, hasComm); });
  return communicating.size() > 1 || shared ? communicating : working;
}

// Unless the file numbers them all, they go in the order of their devices.
void Places::findRanks() {
  std::vector<Process*> members = membersOfJob();
  if (members.size() == 1) builder_.setRank(members[0]->rank);
  if (members.size() < 2) return;
  std::set<int64_t> recorded;
  for (const Process* member : members) {
    if (member->rank) recorded.insert(*member->rank);
  }
  std::ranges::stable_sort(members, naturallyLess, [&](const Process* one) -> const std::string& {
    return builder_.device(one->devices.begin()->first).name;
  });
  for (size_t index = 0; index < members.size(); ++index) {
    Process& member = *members[index];
    const std::optional<int64_t> rank = recorded.size() == members.size() ? member.rank : static_cast<int64_t>(index);
    builder_.group(groupOf(member)).group.rank = rank;
    for (const auto& [device, group] : member.devices) builder_.group(group).group.rank = rank;
  }
}

void Places::finish(DeviceKind kind) {
  findRanks();
  std::set<std::string> names;
  for (const auto& [key, id] : devices_) {
    Device& device = builder_.device(id);
    for (const DeviceKind told : {deviceKindOfName(device.model), deviceKindOfName(device.name), kind}) {
      if (device.kind == DeviceKind::Unknown) device.kind = told;
    }
    builder_.addFact("Device", device.model);
    names.insert(device.name);
  }
  if (names.size() == devices_.size()) builder_.keepDeviceNames();
  for (const Process& process : processes_) {
    std::string name = validUtf8(process.name);
    if (process.pid)
      name = name.empty() ? fmt::format("Process {}", *process.pid) : fmt::format("{} ({})", name, *process.pid);
    if (process.host) builder_.group(*process.host).group.name = name.empty() ? "Tracks" : name;
    // Several processes may use one device.
    for (const auto& [device, group] : process.devices) {
      TrackGroup& own = builder_.group(group).group;
      if (!own.rank && firstGroups_.at(device) != group) own.name += ": " + name;
    }
  }
}

}  // namespace opscope
