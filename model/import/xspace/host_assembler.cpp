#include "model/import/xspace/host_assembler.h"

#include <absl/numeric/int128.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/base/parallel.h"
#include "model/import/xspace/arguments.h"
#include "model/import/xspace/devices.h"
#include "model/import/xspace/op_table.h"
#include "model/import/xspace/plane_series.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

constexpr int64_t kPicosecondsPerNs = 1000;

bool isTpuOps(const Line& line) { return line.name == "XLA Ops" || line.name == "Sparse Core Ops"; }
bool isTpuPrograms(const Line& line) { return line.name == "XLA Modules" || line.name == "Sparse Core Modules"; }

// XProf numbers the lines that it works out from others from this id on, as 32 bits.
bool isDerived(const Line& line) {
  constexpr uint32_t kFirstId = 0xDEADBEEF;
  constexpr uint32_t kIds = 1024;
  return static_cast<uint32_t>(line.id) - kFirstId < kIds;
}

// A stream need not be named as one: a single record of the profiler's overhead renames it.
bool isStream(const Line& line) {
  const auto isLaunched = [](const OpKey& key) { return key.correlated || key.hloOp != 0; };
  return line.name.starts_with("Stream #") ||
         (!isDerived(line) && !isTpuOps(line) && std::ranges::any_of(line.ops, isLaunched));
}

bool hasHostSteps(const Line& line) { return std::ranges::any_of(line.ops, &OpKey::hasStep); }

class HostAssembler {
 public:
  HostAssembler(Space& space, std::vector<PlaneLines> planes, ImportTarget& target)
      : target_(target),
        builder_(target.builder()),
        planes_(std::move(planes)),
        programs_(space),
        ops_(builder_, programs_, !builder_.hasSteps()),
        hasTpuOps_(anyLine(Plane::Kind::Tpu, isTpuOps)),
        hasDeviceOps_(hasTpuOps_ || anyLine(Plane::Kind::Gpu, isStream)),
        needsDeviceSteps_(!builder_.hasSteps() && !anyLine(Plane::Kind::Host, hasHostSteps)) {
    const std::string& file = target.part.fileName;
    const std::string host = space.hostnames.empty() ? file.substr(0, file.find(".xplane")) : space.hostnames[0];
    if (target.part.count > 1) prefix_ = host + " ";
    for (const auto& plane : space.planes) {
      if (const auto start = plane->integer(plane->stats, "profile_start_time")) captureStartNs_ = *start;
    }
  }

  void run(const std::shared_ptr<const File>& file) {
    setClock();
    for (const PlaneLines& plane : planes_) {
      if (plane.plane->kind() == Plane::Kind::Tpu && hasLine(plane, isTpuOps))
        cores_[plane.plane->name] = &*plane.plane;
    }
    for (PlaneLines& plane : planes_) {
      if (std::ranges::any_of(plane.lines, &Line::hasEvents)) addPlane(plane, file);
    }
    for (const auto& [device, duty] : duties_) builder_.device(device).duty = duty.duty();
    parallelFor(moves_.size(), [&](size_t index) {
      const Move& move = moves_[index];
      for (SliceDraft& slice : move.track->slices) {
        slice.start += move.shift;
        slice.op = move.ops[slice.op];
      }
    });
    builder_.preferSections({{Section::DeviceOps}, {Section::HostOps}, {Section::FrameworkOps}, {Section::HostSpans}});
    programs_.addTo(builder_);
    if (farLines_ > 0) {
      builder_.warn(fmt::format("Left out {} whose clock is weeks away from the others'.", countOf(farLines_, "line")));
    }
    if (const size_t damaged = programs_.damagedCount(); damaged > 0) {
      builder_.warn(fmt::format("The HLO of {} is damaged, so some ops lack a category or source.",
                                countOf(static_cast<int64_t>(damaged), "program")));
    }
  }

 private:
  // From a line's own times and op numbers to the profile's.
  struct Move {
    TrackDraft* track;
    Ticks shift;
    std::vector<OpId> ops;
  };

  static bool hasLine(const PlaneLines& plane, bool (*test)(const Line&)) {
    return std::ranges::any_of(plane.lines, [&](const Line& line) { return line.hasEvents() && test(line); });
  }

  bool anyLine(Plane::Kind kind, bool (*test)(const Line&)) const {
    return std::ranges::any_of(
        planes_, [&](const PlaneLines& plane) { return plane.plane->kind() == kind && hasLine(plane, test); });
  }

  // The plane of the device that `plane` is a part of: for a SparseCore that of its TensorCore, if that has ops.
  const Plane& ownerOf(const Plane& plane) const {
    const size_t suffix = plane.name.find(" SparseCore");
    const auto core = suffix == std::string::npos ? cores_.end() : cores_.find(plane.name.substr(0, suffix));
    return core == cores_.end() ? plane : *core->second;
  }

  // Lines count from the start of the capture in practice, and from 1970 in the schema.
  absl::int128 absoluteNs(const Line& line) const {
    constexpr int64_t kYear2001 = 1'000'000'000'000'000'000;
    return absl::int128(line.timestampNs) + (line.timestampNs > kYear2001 ? 0 : captureStartNs_);
  }

  // Picoseconds span only weeks, so time 0 is that of the largest line, or of the first host if their clocks agree.
  void setClock() {
    constexpr int64_t kDayNs = 86'400'000'000'000;
    size_t largest = 0;
    for (const PlaneLines& plane : planes_) {
      for (const Line& line : plane.lines) {
        if (line.slices.size() > largest) baseNs_ = absoluteNs(line);
        largest = std::max(largest, line.slices.size());
      }
    }
    Clock& clock = builder_.clock();
    clock.ticksPerNs = kPicosecondsPerNs;
    if (clock.epochNs && baseNs_ - *clock.epochNs < kDayNs && *clock.epochNs - baseNs_ < kDayNs) {
      baseNs_ = *clock.epochNs;
    } else if (baseNs_ < kDayNs && baseNs_ > -kDayNs) {
      baseNs_ = 0;
    } else if (!clock.epochNs && baseNs_ <= INT64_MAX) {
      clock.epochNs = static_cast<int64_t>(baseNs_);
    }
  }

  LineRole roleOf(const Plane& plane, const Line& line) {
    const Plane::Kind kind = plane.kind();
    if (kind == Plane::Kind::Host) return hasDeviceOps_ ? LineRole::HostOfDevice : LineRole::HostWithOps;
    if (kind == Plane::Kind::Tpu && isTpuOps(line))
      return &ownerOf(plane) == &plane ? LineRole::TpuOps : LineRole::SparseCoreOps;
    if (kind == Plane::Kind::Gpu && isStream(line) && !hasTpuOps_) return LineRole::GpuStream;
    if (line.name == "Async XLA Ops") return LineRole::AsyncOps;
    return line.name == "Steps" && std::exchange(needsDeviceSteps_, false) ? LineRole::DeviceSteps
                                                                           : LineRole::DeviceSpans;
  }

  std::string nameOf(const Plane& plane) const {
    std::string name(afterLast(plane.name, "/device:"));
    if (plane.kind() == Plane::Kind::Host) return prefix_ + (plane.name == "/host:CPU" || name.empty() ? "Host" : name);
    std::ranges::replace(name, ':', ' ');
    return prefix_ + name;
  }

  DeviceId deviceOf(const Plane& plane) {
    const Plane& owner = ownerOf(plane);
    const auto [entry, isNew] = devices_.try_emplace(&owner);
    if (isNew) {
      entry->second = builder_.addDevice(describeDevice(owner, nameOf(owner)));
      builder_.addFact("Device", builder_.device(entry->second).model);
    }
    return entry->second;
  }

  // The first core of a chip keeps the duty of all.
  DutyTracker& dutyOf(const Plane& plane) {
    const DeviceId device = deviceOf(plane);
    const auto chip = chipOf(ownerOf(plane));
    return duties_[chip ? firstCores_.try_emplace(*chip, device).first->second : device];
  }

  GroupId addGroup(const Plane& plane) {
    const Plane::Kind kind = plane.kind();
    TrackGroup group{nameOf(plane), kind == Plane::Kind::Host ? Side::Host : Side::Device};
    if (kind == Plane::Kind::Gpu || kind == Plane::Kind::Tpu) group.device = deviceOf(plane);
    return builder_.addGroup(std::move(group));
  }

  void addPlane(PlaneLines& plane, const std::shared_ptr<const File>& file) {
    const GroupId group = addGroup(*plane.plane);
    const auto arguments = target_.inspectable() ? std::make_shared<EventStatsSource>(file, plane.plane) : nullptr;
    PlaneSeries series(builder_, *plane.plane, group, prefix_);
    for (Line& line : plane.lines) {
      if (!line.hasEvents()) continue;
      const absl::int128 shift = (absoluteNs(line) - baseNs_) * kPicosecondsPerNs;
      const bool hasTimes = !line.slices.empty() || !line.counters.empty();
      if (hasTimes && (shift > kMostTicks / 2 || shift < -kMostTicks / 2)) {
        ++farLines_;
        continue;
      }
      TrackDraft* track = line.ops.empty() ? nullptr : &addLine(*plane.plane, line, group, static_cast<Ticks>(shift));
      if (track != nullptr) track->track.arguments = arguments;
      series.add(line, static_cast<Ticks>(shift), track != nullptr ? track->number : kNoTrack);
    }
  }

  TrackDraft& addLine(const Plane& plane, Line& line, GroupId group, Ticks shift) {
    const LineRole role = roleOf(plane, line);
    TrackDraft& draft = builder_.addTrack(group, trackName(line, role));
    draft.track.device = builder_.group(group).group.device;
    const bool holdsWork = role == LineRole::TpuOps || role == LineRole::SparseCoreOps || role == LineRole::GpuStream;
    draft.sortIndex = holdsWork || (plane.kind() == Plane::Kind::Host && hasHostSteps(line)) ? -1 : 0;

    Move& move = moves_.emplace_back(Move{&draft, shift, {}});
    for (const OpKey& key : line.ops) move.ops.push_back(ops_.opFor(plane, line, role, key));
    if (plane.kind() == Plane::Kind::Tpu && (holdsWork || isTpuPrograms(line))) {
      std::vector<bool> onDuty;
      onDuty.reserve(move.ops.size());
      for (const OpId op : move.ops) onDuty.push_back(holdsWork && !builder_.op(op).traits.contains(Trait::OffDuty));
      dutyOf(plane).add(line, shift, onDuty);
    }
    if (role == LineRole::TpuOps && draft.track.device)
      builder_.device(*draft.track.device).measuredSpan = useDeviceTimes(line);
    if (role == LineRole::SparseCoreOps) useDeviceTimes(line);
    for (Aggregate aggregate : line.aggregates) {
      aggregate.op = move.ops[aggregate.op];
      builder_.addAggregate(aggregate);
    }
    draft.slices = std::move(line.slices);
    draft.locators = std::move(line.locators);
    draft.links = std::move(line.links);
    return draft;
  }

  // A thread is named "name/id", and an id of twenty digits says nothing that its last few do not.
  static std::string trackName(const Line& line, LineRole role) {
    constexpr size_t kLongestId = 10;
    const std::string& name = line.displayName.empty() ? line.name : line.displayName;
    if (role == LineRole::GpuStream && name == "CUPTI overhead") return fmt::format("Stream #{}", line.id);
    if (name.empty()) return fmt::format("Line {}", line.id);
    const std::string_view id = afterLast(name, "/");
    if (id.size() <= kLongestId || id.size() == name.size() || !parseNumber<int64_t>(id)) return name;
    return fmt::format("{}/…{}", beforeLast(name, "/"), id.substr(id.size() - 4));
  }

  ImportTarget& target_;
  ProfileBuilder& builder_;
  std::vector<PlaneLines> planes_;
  Programs programs_;
  OpTable ops_;
  bool hasTpuOps_;
  bool hasDeviceOps_;
  bool needsDeviceSteps_;
  std::string prefix_;  // The host's name, in a run of several.
  absl::int128 captureStartNs_ = 0;
  absl::int128 baseNs_ = 0;
  int64_t farLines_ = 0;
  std::vector<Move> moves_;
  std::map<std::string, const Plane*> cores_;  // The TPU planes that have ops, by name.
  std::map<const Plane*, DeviceId> devices_;
  std::map<uint32_t, DeviceId> firstCores_;  // By chip.
  std::map<DeviceId, DutyTracker> duties_;
};

}  // namespace

void assembleHost(Space& space, std::vector<PlaneLines> planes, const std::shared_ptr<const File>& file,
                  ImportTarget& target) {
  HostAssembler(space, std::move(planes), target).run(file);
}

}  // namespace opscope::xspace
