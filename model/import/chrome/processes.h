#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "model/import/chrome/envelope.h"
#include "model/import/chrome/events.h"
#include "model/profile/profile_builder.h"

namespace opscope::chrome {

struct Thread {
  std::string pid;
  std::string tid;
  TrackDraft* draft = nullptr;
  bool onDevice = false;
  std::string name;
};

// The trace's processes and threads. Their names may come last in the file, so groups are only made at the end.
class Processes {
 public:
  explicit Processes(ProfileBuilder& builder) : builder_(builder) {}

  Thread& thread(std::string_view key);
  // The lanes that hold the async spans of one category.
  TrackDraft& asyncTrack(const Thread& thread, const std::string& category);
  Series& series(std::string_view key);
  void apply(const Thread& thread, const Metadata& metadata);

  // Every track, async ones too.
  std::deque<Thread>& threads() { return threads_; }
  const std::string& nameOf(const std::string& pid) { return processes_[pid].name; }

  // What the host's calls suggest, for devices whose own names say nothing.
  void noteDeviceKind(DeviceKind kind) {
    if (driven_ == DeviceKind::Unknown) driven_ = kind;
  }

  // Names the tracks, and puts them and the series into groups.
  void finish(const Envelope& envelope);

 private:
  struct Process {
    std::string name;
    std::string labels;
    int64_t sortIndex = 0;
    std::optional<GroupId> hostGroup;
    std::optional<GroupId> deviceGroup;
  };
  struct OwnedSeries {
    Series* series;
    std::string pid;
    std::string gpu;  // For a GPU's memory, its id.
  };

  GroupId hostGroup(const std::string& pid);
  GroupId deviceGroup(const std::string& pid, const Envelope& envelope);

  ProfileBuilder& builder_;
  DeviceKind driven_ = DeviceKind::Unknown;
  std::deque<Thread> threads_;
  std::map<std::string, Thread*, std::less<>> threadsByKey_;
  std::map<std::string, Process> processes_;
  std::map<std::string, OwnedSeries, std::less<>> series_;
};

}  // namespace opscope::chrome
