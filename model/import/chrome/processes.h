#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/import/chrome/envelope.h"
#include "model/import/chrome/events.h"
#include "model/profile/profile_builder.h"

namespace opscope::chrome {

struct Process {
  std::string pid;  // Without the label of its rank, and so not always unique.
  std::optional<int64_t> rank;
  std::string name;
  std::string labels;
  int64_t sortIndex = 0;
  DeviceKind kind = DeviceKind::Unknown;  // Where the layout of its threads tells.
  std::optional<int> deviceNumber;        // That its work names, which need not be the pid.
  Process* partOf = nullptr;              // The device, for a process that holds more of that device's events.
  std::optional<GroupId> hostGroup;
  std::optional<GroupId> deviceGroup;
};

// One end of a flow that may lead from a launch to its work.
struct LaunchPoint {
  FlowPoint point;
  LaunchFlow flow;
};

struct Thread {
  Process* process = nullptr;
  std::string tid;
  TrackDraft* draft = nullptr;
  bool onDevice = false;
  std::string name;
  std::vector<LaunchPoint> launchPoints;
  std::optional<int32_t> rankArgument;  // That all its complete slices have, or Event::kNoRank.
  uint64_t firstOffset = UINT64_MAX;    // Of its slices in the file.
  uint64_t lastOffset = 0;
};

// The trace's processes and threads. Their names may come last in the file, so groups are only made at the end.
class Processes {
 public:
  explicit Processes(ProfileBuilder& builder) : builder_(builder) {}

  Thread& thread(std::string_view key);
  // From now on, `key` means the thread `tid` of its process.
  Thread& continueThread(std::string_view key, std::string_view tid);
  // The lanes that hold the async spans of one category.
  TrackDraft& asyncTrack(const Thread& thread, const std::string& category);
  Series& series(std::string_view key);
  HeapDraft& heap(std::string_view key);

  // Every track, async ones too.
  std::deque<Thread>& threads() { return threads_; }
  // By the pid in the file.
  std::map<std::string, Process>& all() { return processes_; }

  bool holdsRanks() const;

  // What the host's calls suggest, for devices whose own names say nothing.
  void noteDeviceKind(DeviceKind kind) {
    if (driven_ == DeviceKind::Unknown) driven_ = kind;
  }

  // Names the tracks, and puts them and the series into groups.
  void finish(const Envelope& envelope);

 private:
  struct OwnedSeries {
    Series* series;
    Process* process;
    std::string device;  // For a device's memory, its id.
  };

  Process& process(const std::string& pid);
  GroupId hostGroup(Process& process);
  GroupId deviceGroup(Process& process, const Envelope& envelope);
  Process& profilerOf(const Process& process);
  void placeSeries();

  ProfileBuilder& builder_;
  DeviceKind driven_ = DeviceKind::Unknown;
  std::deque<Thread> threads_;
  std::map<std::string, Thread*, std::less<>> threadsByKey_;
  std::map<std::string, Process> processes_;
  std::map<std::optional<int64_t>, Process> profilers_;  // By rank.
  std::map<std::string, OwnedSeries, std::less<>> series_;
  std::map<std::string, std::pair<HeapDraft*, const Process*>, std::less<>> heaps_;
};

void applyMetadata(const Thread& thread, const Metadata& metadata);

}  // namespace opscope::chrome
