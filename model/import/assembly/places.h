#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <map>
#include <set>
#include <string>

#include "model/profile/profile_builder.h"

namespace opscope {

// The processes, devices and tracks of a capture. Each is made when it is first asked for.
class Places {
 public:
  struct Process {
    std::optional<int64_t> pid;
    uint64_t number = 0;  // From 1, in order of first sight.
    std::string name;
    std::optional<int64_t> rank;  // Where the file tells.
    std::optional<GroupId> host;
    std::map<DeviceId, GroupId> devices;
    std::vector<TrackDraft*> threads;
    std::vector<TrackDraft*> streams;

    // Each process numbers its calls on its own. 0 stands for none, and stays so.
    uint64_t keyOf(uint64_t correlation) const { return correlation == 0 ? 0 : (number << 44U) + correlation; }
  };

  // What a track of a device holds.
  enum class Lane : uint8_t { Stream, Queue, Copies };

  explicit Places(ProfileBuilder& builder) : builder_(builder) {}

  Process& process(uint64_t key, std::optional<int64_t> pid);
  Process* findProcess(uint64_t key) const;
  // The processes of one `machine` share its devices.
  DeviceId device(const std::string& name, int64_t machine = 0);
  DeviceId gpu(int64_t index, int64_t machine = 0);
  // Null if it was never asked for.
  Device* findGpu(int64_t index);

  TrackDraft& thread(Process& process, int64_t tid);
  TrackDraft& spansOf(Process& process);
  TrackDraft& stream(Process& process, DeviceId device, int64_t number, Lane lane = Lane::Stream);
  // These leave out a track that is not there.
  void nameThread(const Process& process, int64_t tid, std::string_view name);
  void nameStream(const Process& process, int64_t number, std::string_view name);

  // For a track that was made before its place was known.
  void putOnHost(TrackDraft& track, Process& process);
  void putOnDevice(TrackDraft& track, Process& process, DeviceId device);

  // For series.
  GroupId groupOf(Process& process);
  GroupId groupOf(DeviceId device);

  std::deque<Process>& processes() { return processes_; }
  bool hasDeviceWork() const;

  // Names the groups, and finds the ranks. `kind` is for the devices whose own names do not tell it.
  void finish(DeviceKind kind);

 private:
  // By process and thread; or by process, device, lane and number.
  using TrackKey = std::tuple<uint64_t, DeviceId, Lane, int64_t>;
  static constexpr DeviceId kOnHost = std::numeric_limits<DeviceId>::max();

  std::vector<Process*> membersOfJob();
  void findRanks();

  ProfileBuilder& builder_;
  std::deque<Process> processes_;
  absl::flat_hash_map<uint64_t, Process*> processesByKey_;
  std::map<std::pair<std::string, int64_t>, DeviceId> devices_;
  absl::flat_hash_map<std::pair<int64_t, int64_t>, DeviceId> gpus_;
  absl::flat_hash_map<DeviceId, GroupId> firstGroups_;
  absl::flat_hash_map<TrackKey, TrackDraft*> tracks_;
};

}  // namespace opscope
