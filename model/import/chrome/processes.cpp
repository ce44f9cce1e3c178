#include "model/import/chrome/processes.h"

#include <fmt/format.h>
#include <re2/re2.h>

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

// By the numbers of PyTorch's c10::DeviceType.
std::string_view nounOfDeviceType(std::string_view type) {
  if (type == "1" || type == "6" || type == "12") return "GPU";
  return type == "19" ? "MTIA" : "Device";
}

// From "type:number".
std::string nameOfMemory(std::string_view id) {
  const std::string_view type = beforeLast(id, ":");
  return type == "0" ? "CPU" : fmt::format("{} {}", nounOfDeviceType(type), afterLast(id, ":"));
}

// As the file calls it, if it does: "GPU 0", "MTIA 9", "NPU".
std::string writtenDeviceName(const Process& process) {
  static const RE2 kName(R"((GPU|XPU|NPU|MTIA) ?(\d*))");
  if (isXlaDeviceProcess(process.name)) return std::string(afterLast(process.name, "/device:"));
  if (process.labels.starts_with("GPU") || process.name == process.labels) return process.labels;
  std::string noun;
  std::string number;
  const bool named =
      RE2::FullMatch(process.labels, kName, &noun, &number) || RE2::FullMatch(process.name, kName, &noun, &number);
  return named ? numbered(noun, number) : "";
}

}  // namespace

Process& Processes::process(const std::string& pid) { return processes_.try_emplace(pid, Process{pid}).first->second; }

Thread& Processes::thread(std::string_view key) {
  if (const auto known = threadsByKey_.find(key); known != threadsByKey_.end()) return *known->second;
  const auto [pid, tid] = splitKey<2>(key);
  Thread& thread = threads_.emplace_back(Thread{&process(unescaped(pid)), unescaped(tid), &builder_.addTrack(0, {})});
  threadsByKey_.emplace(key, &thread);
  return thread;
}

Thread& Processes::continueThread(std::string_view key, std::string_view tid) {
  std::string first;
  joinKey(first, splitKey<2>(key)[0], tid);
  Thread& continued = thread(first);
  threadsByKey_.insert_or_assign(std::string(key), &continued);
  return continued;
}

TrackDraft& Processes::asyncTrack(const Thread& thread, const std::string& category) {
  std::string key;
  joinKey(key, thread.process->pid, "", std::string_view(category));
  Thread& lanes = this->thread(key);
  if (lanes.name.empty()) {
    lanes.process = thread.process;
    lanes.name = category.empty() ? "Async" : "Async: " + category;
    lanes.draft->sortIndex = kLast;
  }
  return *lanes.draft;
}

Series& Processes::series(std::string_view key) {
  if (const auto known = series_.find(key); known != series_.end()) return *known->second.series;
  const auto [pid, name, id, argument] = splitKey<4>(key);
  OwnedSeries owned{&builder_.addSeries(0, {}), &process(unescaped(pid)), {}};
  Series& series = *owned.series;
  if (name == kMemoryEventName) {
    if (!id.starts_with("0:")) owned.device = afterLast(id, ":");
    series.name = fmt::format("{} memory {}", nameOfMemory(id), argument);
    series.unit = Unit::Bytes;
    series.plotHint = PlotHint::Memory;
    if (argument == "allocated") series.role = Series::Role::MemoryInUse;
  } else {
    series.name = unescaped(name);
    if (!id.empty()) series.name += fmt::format("[{}]", unescaped(id));
    if (argument != name && !argument.empty()) series.name += (series.name.empty() ? "" : " ") + unescaped(argument);
  }
  series_.emplace(key, std::move(owned));
  return series;
}

HeapDraft& Processes::heap(std::string_view key) {
  if (const auto known = heaps_.find(key); known != heaps_.end()) return *known->second.first;
  const auto [pid, name, id] = splitKey<3>(key);
  HeapDraft& draft = builder_.addHeap(validUtf8(nameOfMemory(id)));
  draft.heap.device = id.starts_with("0:") ? -1 : parseNumber<int64_t>(afterLast(id, ":"));
  draft.heap.owners = Heap::Owners::ByThread;
  heaps_.emplace(key, std::pair(&draft, &process(unescaped(pid))));
  return draft;
}

void applyMetadata(const Thread& thread, const Metadata& metadata) {
  Process& process = *thread.process;
  const std::string value(trimmed(metadata.value));
  if (metadata.name == "process_name") process.name = value;
  if (metadata.name == "process_labels") process.labels = value;
  if (metadata.name == "process_sort_index") process.sortIndex = parseWhole<int64_t>(value).value_or(0);
  if (metadata.name == "thread_name") thread.draft->track.name = nameFirst(value);
  if (metadata.name == "thread_stream") thread.draft->track.stream = parseWhole<int64_t>(value);
  if (metadata.name == "thread_sort_index") thread.draft->sortIndex = parseWhole<int64_t>(value).value_or(0);
}

void Processes::finish(const Envelope& envelope) {
  const bool fromKineto =
      std::ranges::any_of(threads_, [](const Thread& one) { return isProfilerProcess(one.process->pid); });
  for (Thread& thread : threads_) {
    Track& track = thread.draft->track;
    if (thread.draft->slices.empty()) continue;
    Process& own = *thread.process;
    const bool profiler = isProfilerProcess(own.pid) || (fromKineto && own.pid.empty());
    if (!thread.name.empty()) track.name = thread.name;
    if (track.name.empty())
      track.name = numbered(thread.onDevice ? "Stream" : (profiler ? "Marks" : "Thread"), thread.tid);
    track.group = thread.onDevice ? deviceGroup(own, envelope) : hostGroup(profiler ? profilerOf(own) : own);
    track.device = builder_.group(track.group).group.device;
    if (thread.onDevice && !track.stream) track.stream = parseNumber<int64_t>(afterLast(thread.tid, " "));
  }
  placeSeries();
  for (const auto& [key, owned] : heaps_) owned.first->rank = owned.second->rank;
}

bool Processes::holdsRanks() const {
  return std::ranges::any_of(processes_, [](const auto& entry) { return entry.second.rank.has_value(); });
}

// One process for all that the profiler notes of itself in that one's rank.
Process& Processes::profilerOf(const Process& process) {
  const Process profiler{.pid = kProfilerPid, .rank = process.rank};
  return profilers_.try_emplace(process.rank, profiler).first->second;
}

void Processes::placeSeries() {
  std::map<std::pair<std::optional<int64_t>, std::string>, GroupId> devices;
  for (const auto& [pid, process] : processes_) {
    if (!process.deviceGroup) continue;
    devices.emplace(std::pair(process.rank, process.pid), *process.deviceGroup);
    // The process in which Kineto puts a device's hardware counters.
    devices.emplace(std::pair(process.rank, process.labels + " Counters"), *process.deviceGroup);
  }
  for (auto& [key, owned] : series_) {
    Process& own = owned.process->partOf != nullptr ? *owned.process->partOf : *owned.process;
    const auto device = devices.find({own.rank, owned.device.empty() ? own.pid : owned.device});
    const bool onDevice = device != devices.end() && (!owned.device.empty() || !own.hostGroup);
    owned.series->group = onDevice ? device->second : hostGroup(own);
  }
}

GroupId Processes::hostGroup(Process& process) {
  if (process.hostGroup) return *process.hostGroup;
  const std::string& pid = process.pid;
  std::string name = process.name.empty() ? numbered("Process", pid) : process.name;
  if (!process.name.empty() && !name.starts_with('/') && parseNumber<int64_t>(pid)) name += fmt::format(" ({})", pid);
  if (!process.labels.empty()) name = fmt::format("{}: {}", process.labels, name);
  const GroupId group = builder_.addGroup({.name = pid == kProfilerPid ? "Profiler" : name, .rank = process.rank});
  builder_.group(group).sortIndex = pid == kProfilerPid ? kLast : process.sortIndex;
  return *(process.hostGroup = group);
}

GroupId Processes::deviceGroup(Process& process, const Envelope& envelope) {
  if (process.deviceGroup) return *process.deviceGroup;
  Device device = envelope.deviceOf(process.deviceNumber ? std::to_string(*process.deviceNumber) : process.pid);
  device.name = writtenDeviceName(process);
  for (const DeviceKind kind : {process.kind, deviceKindOfName(device.model), deviceKindOfName(device.name), driven_}) {
    if (device.kind == DeviceKind::Unknown) device.kind = kind;
  }
  // Ascend's pids are made up, and are no number of the device.
  const bool hasNumber = !process.pid.starts_with('-') && device.kind != DeviceKind::Npu;
  if (device.name.empty()) device.name = numbered(nounOf(device.kind), hasNumber ? process.pid : "");
  builder_.addFact("Device", device.model);
  const GroupId group = builder_.addGroup({device.name, Side::Device, builder_.addDevice(device), process.rank});
  builder_.group(group).sortIndex = process.sortIndex;
  return *(process.deviceGroup = group);
}

}  // namespace opscope::chrome
