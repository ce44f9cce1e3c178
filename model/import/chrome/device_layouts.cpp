#include "model/import/chrome/device_layouts.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "model/producers/ascend.h"
#include "model/producers/gpu.h"
#include "model/producers/onnx.h"
#include "model/producers/rocm.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

void describeAsSpan(Op& op, const std::string& /*detail*/) { gpu::describeSpan(op, OpKind::Span); }

// "GPU0". With a space it is Kineto's, or a user's.
bool isRocmDevice(std::string_view name) { return name.starts_with("GPU") && parseNumber<unsigned>(name.substr(3)); }

bool isAscendDevice(const Process& process) { return process.name == "Ascend Hardware"; }
bool holdsAscendCollectives(const Process& process) {
  return process.name == "HCCL" || process.name == "Communication";
}

void moveSlices(Thread& from, Thread& to) {
  TrackDraft& source = *from.draft;
  for (size_t index = 0; index < source.slices.size(); ++index) {
    to.draft->slices.append(source.slices[index]);
    if (index < source.locators.size()) to.draft->locateLastSlice(source.locators[index]);
  }
  for (const FlowPoint& point : source.flowPoints) to.draft->flowPoints.append(point);
  to.launchPoints.insert(to.launchPoints.end(), from.launchPoints.begin(), from.launchPoints.end());
  source.slices = {};
  source.flowPoints = {};
  source.links = {};
  from.launchPoints = {};
}

class Layouts {
 public:
  Layouts(Processes& processes, ProfileBuilder& builder, OpDetails& details)
      : processes_(processes), builder_(builder), details_(details) {}

  void findXla() {
    // Where a GPU has streams, its "XLA Ops" line repeats their time.
    bool hasStreams = false;
    absl::flat_hash_set<const Process*> devices;
    for (const Thread& thread : processes_.threads()) {
      const bool isStream = thread.draft->track.name.starts_with("Stream #");
      hasStreams = hasStreams || isStream;
      if ((isStream || thread.draft->track.name == "XLA Ops") && isXlaDeviceProcess(thread.process->name))
        devices.insert(thread.process);
    }
    for (Thread& thread : processes_.threads()) {
      if (!devices.contains(thread.process)) continue;
      const std::string& name = thread.draft->track.name;
      thread.onDevice = true;
      replaceOps(thread, [&](OpId op) {
        return add(movedToXlaDevice(builder_.op(op), hasStreams && name == "XLA Ops" ? "" : name));
      });
    }
  }

  void findAscend() {
    if (!joinAscendProcesses()) return;
    absl::flat_hash_set<const Process*> withCollectives;
    for (Thread& thread : processes_.threads()) {
      Process* device = thread.process->partOf;
      if (device == nullptr) continue;
      // A group's "Plane" threads hold the transfers and waits inside its collectives.
      if (holdsAscendCollectives(*thread.process) && !thread.draft->track.name.starts_with("Plane")) {
        moveToDevice(thread, [](Op& op, const std::string& /*detail*/) { ascend::describeCollective(op); });
        noteAscendGroups(*thread.draft);
        if (!thread.draft->slices.empty()) withCollectives.insert(device);
      } else {
        // Such as the rows of "Overlap Analysis", which sum the others up. They are drawn, and are in no table.
        moveToDevice(thread, [](Op& op, const std::string& /*detail*/) {
          gpu::describeSpan(op, OpKind::Span);
          op.section = Section::Unlisted;
        });
      }
    }
    for (Thread& thread : processes_.threads()) {
      if (thread.process->partOf != nullptr) {
        thread.draft->sortIndex = std::numeric_limits<int64_t>::max() - holdsAscendCollectives(*thread.process);
        thread.process = thread.process->partOf;
      } else if (isAscendDevice(*thread.process)) {
        const std::string& name = thread.draft->track.name;
        moveToDevice(thread, [&](Op& op, const std::string& type) {
          if (!name.empty() && !name.starts_with("Stream")) return gpu::describeSpan(op, OpKind::Span);
          ascend::describeTask(op, type, withCollectives.contains(thread.process));
        });
      }
    }
    joinCannThreads();
  }

  void findRocm() {
    std::vector<Process*> devices;
    for (auto& [pid, process] : processes_.all()) {
      if (isRocmDevice(process.name)) devices.push_back(&process);
    }
    for (Thread& thread : processes_.threads()) {
      // rocprof keeps copies in a process of their own, and does not say whose they are.
      const bool copies = thread.process->name == "COPY" && devices.size() == 1;
      if ((!copies && !isRocmDevice(thread.process->name)) || !hasOnly(thread, "")) continue;
      if (copies) thread.process = devices[0];
      // rpd reads NVIDIA's GPUs too, so the host's calls have the last word.
      processes_.noteDeviceKind(DeviceKind::Rocm);
      if (copies && thread.draft->track.name.empty()) thread.draft->track.name = "Copies";
      moveToDevice(thread, [&](Op& op, const std::string& type) {
        if (copies) return gpu::describeCopy(op);
        rocm::describeQueued(op, type);
      });
    }
  }

  // MTIA's runtime also notes its waits on the device's streams, under the category of its calls.
  void findMtia() {
    for (const Thread& thread : processes_.threads()) {
      if (thread.onDevice && hasOnly(thread, "mtia_")) thread.process->kind = DeviceKind::Mtia;
    }
    for (Thread& thread : processes_.threads()) {
      if (thread.process->kind != DeviceKind::Mtia || !hasOnly(thread, "mtia_")) continue;
      moveToDevice(thread, [](Op& op, const std::string& /*detail*/) { gpu::describeSpan(op, OpKind::Wait); });
    }
  }

  void findWebGpu() {
    for (Thread& thread : processes_.threads()) {
      if (thread.process->pid != "-1" || !hasOnly(thread, "Api")) continue;
      thread.process->kind = DeviceKind::WebGpu;
      moveToDevice(thread, [](Op& op, std::string& node) {
        onnx::describeProgram(op);
        node = onnx::nodeOfProgram(op.name);
      });
    }
  }

  void findProtonGraphs() {
    for (Thread& thread : processes_.threads()) {
      if (thread.draft->track.name.starts_with("Graph: Stream ")) moveToDevice(thread, describeAsSpan);
    }
  }

 private:
  OpId add(Op op) {
    op.sameAs.reset();
    const std::string identity = identityOf(op);
    return builder_.addOp(std::move(op), identity);
  }

  static void replaceOps(Thread& thread, absl::FunctionRef<OpId(OpId)> replacementOf) {
    absl::flat_hash_map<OpId, OpId> replacements;
    for (SliceDraft& slice : thread.draft->slices) {
      const auto [entry, isNew] = replacements.try_emplace(slice.op);
      if (isNew) entry->second = replacementOf(slice.op);
      slice.op = entry->second;
    }
  }

  // `describe` completes each of its host ops anew, from the name, and may change the op's detail.
  void moveToDevice(Thread& thread, absl::FunctionRef<void(Op&, std::string& detail)> describe) {
    thread.onDevice = true;
    replaceOps(thread, [&](OpId id) {
      const Op& before = builder_.op(id);
      const bool isSlice = before.kind == OpKind::Step || before.section == Section::HostOps;
      if (before.side == Side::Device || !isSlice) return id;
      Op op{.name = before.name, .category = before.category};
      std::string detail = details_[id];
      describe(op, detail);
      const OpId moved = add(std::move(op));
      details_[moved] = detail;
      return moved;
    });
    for (Link& link : thread.draft->links) {
      if (link.role == Link::Role::Launch) link.role = Link::Role::Launched;
    }
  }

  // Whether it has slices, and the category of each starts so; or, for an empty `category`, is empty.
  bool hasOnly(const Thread& thread, std::string_view category) {
    return !thread.draft->slices.empty() && std::ranges::all_of(thread.draft->slices, [&](const SliceDraft& slice) {
      const std::string& own = builder_.op(slice.op).category;
      return category.empty() ? own.empty() : own.starts_with(category);
    });
  }

  // An NPU is several processes with one label, such as "NPU 0". False if there is no NPU.
  bool joinAscendProcesses() {
    std::multimap<std::pair<std::optional<int64_t>, std::string>, Process*> devices;
    for (auto& [pid, process] : processes_.all()) {
      if (!isAscendDevice(process)) continue;
      process.kind = DeviceKind::Npu;
      devices.emplace(std::pair(process.rank, process.labels), &process);
    }
    for (auto& [pid, process] : processes_.all()) {
      const bool isPart =
          process.labels.starts_with("NPU") || holdsAscendCollectives(process) || process.name == "Overlap Analysis";
      if (devices.empty() || isAscendDevice(process) || !isPart) continue;
      auto [first, past] = devices.equal_range({process.rank, process.labels});
      if (first == past) std::tie(first, past) = std::pair(devices.begin(), devices.end());
      // Where the labels do not tell, the pids do: each is made from the number of the host's process.
      const auto distance = [own = parseNumber<double>(process.pid).value_or(0)](const auto& device) {
        return std::abs(parseNumber<double>(device.second->pid).value_or(0) - own);
      };
      process.partOf = std::ranges::min_element(first, past, {}, distance)->second;
    }
    return !devices.empty();
  }

  void noteAscendGroups(TrackDraft& track) {
    for (SliceId slice = 0; slice < track.slices.size(); ++slice) {
      const Op& op = builder_.op(track.slices[slice].op);
      if (const auto group = ascend::groupOfCollective(op.name))
        track.collectives.append({slice, builder_.addCollectiveCall({op.collective, std::string(*group)})});
    }
  }

  // The process "CANN" holds the runtime's calls on the threads of "Python". They belong inside the operators there.
  void joinCannThreads() {
    const auto idOf = [](const Thread& thread) { return std::pair(thread.process->rank, thread.tid); };
    std::multimap<std::pair<std::optional<int64_t>, std::string>, Thread*> python;
    for (Thread& thread : processes_.threads()) {
      if (thread.process->name == "Python" && !thread.draft->slices.empty()) python.emplace(idOf(thread), &thread);
    }
    for (Thread& thread : processes_.threads()) {
      if (thread.process->name == "CANN" && python.count(idOf(thread)) == 1)
        moveSlices(thread, *python.find(idOf(thread))->second);
    }
  }

  Processes& processes_;
  ProfileBuilder& builder_;
  OpDetails& details_;
};

}  // namespace

void findDevicesByLayout(Processes& processes, ProfileBuilder& builder, OpDetails& details) {
  Layouts layouts(processes, builder, details);
  layouts.findXla();
  layouts.findAscend();
  layouts.findRocm();
  layouts.findMtia();
  layouts.findWebGpu();
  layouts.findProtonGraphs();
}

}  // namespace opscope::chrome
