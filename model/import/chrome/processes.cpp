#include "model/import/chrome/processes.h"

#include <fmt/format.h>

#include "model/import/chrome/conventions.h"
#include "model/import/chrome/json_tokens.h"
#include "model/producers/devices.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

constexpr int64_t kLast = std::numeric_limits<int64_t>::max();
constexpr const char* kProfilerPid = "Spans";

std::string numbered(std::string_view noun, const std::string& id) {
  if (id.empty()) return std::string(noun);
  return parseNumber<int64_t>(id) ? fmt::format("{} {}", noun, id) : id;
}

// Kineto's "thread 4121 (pt_main_thread)" has what matters where a narrow header would cut it.
std::string nameFirst(const std::string& thread) {
  const size_t open = thread.find(" (");
  if (!thread.starts_with("thread ") || !thread.ends_with(')') || open == std::string::npos) return thread;
  return fmt::format("{} {}", thread.substr(open + 2, thread.size() - open - 3),
                     afterLast(thread.substr(0, open), " "));
}

}  // namespace

Thread& Processes::thread(std::string_view key) {
  if (const auto known = threadsByKey_.find(key); known != threadsByKey_.end()) return *known->second;
  const auto [pid, tid] = splitKey<2>(key);
  Thread& thread = threads_.emplace_back(Thread{unescaped(pid), unescaped(tid), &builder_.addTrack(0, {})});
  threadsByKey_.emplace(key, &thread);
  return thread;
}

TrackDraft& Processes::asyncTrack(const Thread& thread, const std::string& category) {
  std::string key;
  joinKey(key, thread.pid, "", std::string_view(category));
  Thread& lanes = this->thread(key);
  if (lanes.name.empty()) {
    lanes.pid = thread.pid;
    lanes.name = category.empty() ? "Async" : "Async: " + category;
    lanes.draft->sortIndex = kLast;
  }
  return *lanes.draft;
}

Series& Processes::series(std::string_view key) {
  if (const auto known = series_.find(key); known != series_.end()) return *known->second.series;
  const auto [pid, name, id, argument] = splitKey<4>(key);
  OwnedSeries owned{&builder_.addSeries(0, {}), unescaped(pid), {}};
  Series& series = *owned.series;
  if (name == kMemoryEventName) {
    const std::string_view type = beforeLast(id, ":");
    const std::string_view number = afterLast(id, ":");
    if (type == "1") owned.gpu = number;
    const std::string device = type == "0" ? "CPU" : fmt::format("{} {}", type == "1" ? "GPU" : "Device", number);
    series.name = fmt::format("{} memory {}", device, argument);
    series.unit = Unit::Bytes;
    series.plotHint = PlotHint::Memory;
    if (argument == "allocated") series.role = Series::Role::MemoryInUse;
  } else {
    series.name = unescaped(name);
    if (!id.empty()) series.name += fmt::format("[{}]", unescaped(id));
    if (argument != name) series.name += (series.name.empty() ? "" : " ") + unescaped(argument);
  }
  series_.emplace(key, std::move(owned));
  return series;
}

void Processes::apply(const Thread& thread, const Metadata& metadata) {
  Process& process = processes_[thread.pid];
  const std::string value(trimmed(metadata.value));
  if (metadata.name == "process_name") process.name = value;
  if (metadata.name == "process_labels") process.labels = value;
  if (metadata.name == "process_sort_index") process.sortIndex = parseWhole<int64_t>(value).value_or(0);
  if (metadata.name == "thread_name") thread.draft->track.name = nameFirst(value);
  if (metadata.name == "thread_sort_index") thread.draft->sortIndex = parseWhole<int64_t>(value).value_or(0);
}

void Processes::finish(const Envelope& envelope) {
  const bool fromKineto = std::ranges::any_of(threads_, [](const Thread& one) { return isProfilerProcess(one.pid); });
  for (Thread& thread : threads_) {
    Track& track = thread.draft->track;
    if (thread.draft->slices.empty()) continue;
    const bool profiler = isProfilerProcess(thread.pid) || (fromKineto && thread.pid.empty());
    if (!thread.name.empty()) track.name = thread.name;
    if (track.name.empty())
      track.name = numbered(thread.onDevice ? "Stream" : (profiler ? "Marks" : "Thread"), thread.tid);
    track.group = thread.onDevice ? deviceGroup(thread.pid, envelope) : hostGroup(profiler ? kProfilerPid : thread.pid);
    track.device = builder_.group(track.group).group.device;
  }
  for (auto& [key, owned] : series_) {
    const std::optional<GroupId> gpu = owned.gpu.empty() ? std::nullopt : processes_[owned.gpu].deviceGroup;
    const Process& process = processes_[owned.pid];
    const std::optional<GroupId> own = process.hostGroup ? process.hostGroup : process.deviceGroup;
    owned.series->group = gpu ? *gpu : (own ? *own : hostGroup(owned.pid));
  }
}

GroupId Processes::hostGroup(const std::string& pid) {
  Process& process = processes_[pid];
  if (process.hostGroup) return *process.hostGroup;
  std::string name = process.name.empty() ? numbered("Process", pid) : process.name;
  if (!process.name.empty() && !name.starts_with('/') && parseNumber<int64_t>(pid)) name += fmt::format(" ({})", pid);
  if (!process.labels.empty()) name = fmt::format("{}: {}", process.labels, name);
  const GroupId group = builder_.addGroup({pid == kProfilerPid ? "Profiler" : name});
  builder_.group(group).sortIndex = pid == kProfilerPid ? kLast : process.sortIndex;
  return *(process.hostGroup = group);
}

GroupId Processes::deviceGroup(const std::string& pid, const Envelope& envelope) {
  Process& process = processes_[pid];
  if (process.deviceGroup) return *process.deviceGroup;
  Device device{.name = process.labels.starts_with("GPU") ? process.labels
                                                          : numbered("GPU", pid.starts_with('-') ? "" : pid)};
  if (!process.name.empty() && process.name == process.labels) device.name = process.name;
  if (isXlaDeviceProcess(process.name)) device.name = afterLast(process.name, "/device:");
  if (const auto model = envelope.deviceModels.find(pid); model != envelope.deviceModels.end())
    device.model = model->second;
  for (const DeviceKind kind : {driven_, deviceKindOfName(device.name), deviceKindOfName(device.model)}) {
    if (kind != DeviceKind::Unknown) device.kind = kind;
  }
  builder_.addFact("Device", device.model);
  const GroupId group = builder_.addGroup({device.name, Side::Device, builder_.addDevice(device)});
  builder_.group(group).sortIndex = process.sortIndex;
  return *(process.deviceGroup = group);
}

}  // namespace opscope::chrome
