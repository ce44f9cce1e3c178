#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

#include "model/import/databases/rocpd/process.h"
#include "model/producers/rocm.h"
#include "model/text/strings.h"

namespace opscope::rocpd {
namespace {

// "MEMORY_COPY_HOST_TO_DEVICE", as Kineto spells it.
std::string copyNameOf(std::string_view kind) {
  if (!contains(kind, "_TO_")) return "Memcpy";
  const auto side = [](std::string_view words) { return words.ends_with("HOST") ? "Host" : "Device"; };
  const char* source = side(beforeLast(kind, "_TO_"));
  const char* target = side(afterLast(kind, "_TO_"));
  return fmt::format("Memcpy {}to{} ({} -> {})", *source, *target, source, target);
}

class WorkReader {
 public:
  explicit WorkReader(Process& process) : process_(process), tables_(process.tables), assembly_(process.assembly) {}

  void run() {
    countStreams();
    readCounters();
    readKernels();
    readCopies();
    readMemory();
    process_.streamsByStack.seal();
    for (const auto& [device, streams] : streams_) {
      std::optional<int64_t>& count = assembly_.builder.device(device).streams;
      if (goesByQueue(device)) count = count.value_or(0) + std::ssize(streams);
    }
  }

 private:
  // PyTorch's RCCL makes hundreds of streams that it uses once.
  bool goesByQueue(DeviceId device) {
    constexpr size_t kMostStreams = 32;
    return streams_[device].size() > kMostStreams;
  }

  DeviceId deviceOf(const Whereabouts& at) {
    const std::optional<DeviceId> known = process_.gpuOf(at.agent);
    return known ? *known : assembly_.places.device("GPU", tables_.machine);
  }

  // A copy is its destination's if that is a GPU, and else its source's.
  std::optional<DeviceId> deviceOfCopy(Cell target, Cell source) {
    const std::optional<DeviceId> device = process_.gpuOf(target);
    return device ? device : process_.gpuOf(source);
  }

  void countStreams() {
    tables_.forEachTimed("kernel_dispatch", {}, [&](int64_t, const Whereabouts& at, int64_t, Cell, Cell, Cell) {
      streams_[deviceOf(at)].insert(at.stream.value_or(0));
    });
    tables_.forEachTimed("memory_copy", {"dst_agent_id", "src_agent_id"},
                         [&](int64_t, const Whereabouts& at, int64_t, Cell target, Cell source, Cell) {
                           if (const auto device = deviceOfCopy(target, source))
                             streams_[*device].insert(at.stream.value_or(0));
                         });
  }

  void readCounters() {
    absl::flat_hash_map<int64_t, std::string> names;
    tables_.database.forEach(tables_.named("info_pmc"), {"id", "name"},
                             [&](int64_t id, std::string_view name) { names[id] = validUtf8(name); });
    absl::flat_hash_map<int64_t, MeasureId> measures;
    tables_.database.forEach(tables_.named("pmc_event"), {"event_id", "pmc_id", "value"},
                             [&](int64_t event, int64_t counter, double value) {
                               if (!names.contains(counter) || !std::isfinite(value)) return;
                               const auto [measure, isNew] = measures.try_emplace(counter);
                               if (isNew) measure->second = assembly_.builder.addMeasure({names[counter]});
                               counters_.add(event, {kNoSlice, measure->second, value});
                             });
    counters_.seal();
  }

  // A counter has a row for each unit of the hardware.
  void addCounters(TrackDraft& track, int64_t event) {
    std::map<MeasureId, double> sums;
    for (const auto& [id, reading] : counters_.allOf(event)) sums[reading.measure] += reading.value;
    for (const auto& [measure, sum] : sums) track.readings.append({track.lastSlice(), measure, sum});
    process_.hasCounters = process_.hasCounters || !sums.empty();
  }

  void add(DeviceId device, const KnownOp& op, const Whereabouts& at, int64_t event, uint64_t locator) {
    using enum Places::Lane;
    const bool byQueue = goesByQueue(device);
    TrackDraft& track = assembly_.places.stream(process_.own, device, (byQueue ? at.queue : at.stream).value_or(0),
                                                !byQueue ? Stream : (at.queue ? Queue : Copies));
    if (!process_.own.pid) process_.own.pid = tables_.pidOf(at);
    if (!assembly_.add(track, op, {at.start, at.end, locator}, process_.keyOf(event))) return;
    if (!byQueue)
      process_.streamsByStack.add(static_cast<int64_t>(tables_.events.at(event).stack), at.stream.value_or(0));
    if (!counters_.empty()) addCounters(track, event);
  }

  void readKernels() {
    TextsById names;
    tables_.database.forEach(tables_.named("info_kernel_symbol"), {"id", "display_name", "kernel_name"},
                             [&](int64_t id, std::string_view shown, std::string_view symbol) {
                               names.add(id, shown.empty() ? symbol : shown);
                             });
    names.seal();
    const RowArguments::Table rows =
        process_.arguments.list(tables_.named("kernel_dispatch"),
                                {"grid_size_x", "grid_size_y", "grid_size_z", "workgroup_size_x", "workgroup_size_y",
                                 "workgroup_size_z", "group_segment_size", "private_segment_size", "queue_id",
                                 "stream_id", "dispatch_id", "graph_exec_id", "graph_node_id"});
    absl::flat_hash_map<Cell, KnownOp> ops;
    tables_.forEachTimed("kernel_dispatch", {"kernel_id"},
                         [&](int64_t rowid, const Whereabouts& at, int64_t event, Cell kernel, Cell, Cell) {
                           const auto [op, isNew] = ops.try_emplace(kernel);
                           const std::string_view name = names.at(kernel);
                           if (isNew)
                             op->second = assembly_.ops.of({.name = name.empty() ? "Unnamed kernel" : name,
                                                            .category = rocm::categoryOfDispatch(name),
                                                            .symbol = name});
                           add(deviceOf(at), op->second, at, event, rows.locate(rowid));
                         });
  }

  void readCopies() {
    const RowArguments::Table rows =
        process_.arguments.list(tables_.named("memory_copy"), {"size", "src_agent_id", "dst_agent_id", "stream_id"});
    tables_.forEachTimed("memory_copy", {"dst_agent_id", "src_agent_id", "name_id"},
                         [&](int64_t rowid, const Whereabouts& at, int64_t event, Cell target, Cell source, Cell name) {
                           if (const auto device = deviceOfCopy(target, source))
                             add(*device, assembly_.ops.of({copyNameOf(tables_.strings.at(name)), "gpu_memcpy"}), at,
                                 event, rows.locate(rowid));
                         });
  }

  // A free has neither agent nor size, only the address.
  void readMemory() {
    struct Change {
      Ticks time;
      int64_t address;
      std::optional<DeviceId> device;
      double bytes;
      bool frees;
    };
    ById<bool> frees;
    tables_.database.forEach(tables_.named("memory_allocate"), {"rowid", "type", "level"},
                             [&](int64_t rowid, std::string_view type, std::string_view level) {
                               if (level == "REAL" && (type == "ALLOC" || type == "FREE"))
                                 frees.add(rowid, type == "FREE");
                             });
    frees.seal();
    std::vector<Change> changes;
    tables_.forEachTimed("memory_allocate", {"address", "size"},
                         [&](int64_t rowid, const Whereabouts& at, int64_t, Cell address, Cell size, Cell) {
                           if (const bool* free = frees.find(rowid); free != nullptr && at.end)
                             changes.push_back({*at.end, address.value_or(0), process_.gpuOf(at.agent),
                                                static_cast<double>(size.value_or(0)), *free});
                         });
    std::ranges::stable_sort(changes, {}, &Change::time);
    absl::flat_hash_map<int64_t, const Change*> held;
    std::map<DeviceId, std::vector<Sample>> samples;
    for (const Change& change : changes) {
      const Change* block =
          change.frees ? std::exchange(held[change.address], nullptr) : (held[change.address] = &change);
      if (block != nullptr && block->device)
        samples[*block->device].push_back({change.time, change.frees ? -block->bytes : block->bytes});
    }
    for (auto& [device, own] : samples) assembly_.addMemory(device, std::move(own));
  }

  Process& process_;
  Tables& tables_;
  Assembly& assembly_;
  std::map<DeviceId, std::set<int64_t>> streams_;
  ById<Reading> counters_;  // By event.
};

}  // namespace

void readDeviceWork(Process& process) { WorkReader(process).run(); }

}  // namespace opscope::rocpd
