#include "model/import/xspace/host_assembler.h"

#include <absl/numeric/int128.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/base/parallel.h"
#include "model/import/xspace/arguments.h"
#include "model/import/xspace/devices.h"
#include "model/import/xspace/op_table.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

constexpr int64_t kPicosecondsPerNs = 1000;

bool hasEvents(const Line& line) { return !line.ops.empty(); }
bool isTpuOps(const Line& line) { return line.name == "XLA Ops" || line.name == "Sparse Core Ops"; }
bool isStream(const Line& line) { return line.name.starts_with("Stream #"); }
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
    for (PlaneLines& plane : planes_) {
      if (std::ranges::any_of(plane.lines, hasEvents)) addPlane(plane, file);
    }
    parallelFor(moves_.size(), [&](size_t index) {
      const Move& move = moves_[index];
      for (SliceDraft& slice : move.track->slices) {
        slice.start += move.shift;
        slice.op = move.ops[slice.op];
      }
    });
    builder_.preferSections({{Section::DeviceOps}, {Section::HostOps}, {Section::FrameworkOps}, {Section::HostSpans}});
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

  bool anyLine(Plane::Kind kind, bool (*test)(const Line&)) const {
    return std::ranges::any_of(planes_, [&](const PlaneLines& plane) {
      return plane.plane->kind() == kind &&
             std::ranges::any_of(plane.lines, [&](const Line& line) { return hasEvents(line) && test(line); });
    });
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
    if (kind == Plane::Kind::Tpu && isTpuOps(line)) return LineRole::TpuOps;
    if (kind == Plane::Kind::Gpu && isStream(line) && !hasTpuOps_) return LineRole::GpuStream;
    if (line.name == "Async XLA Ops") return LineRole::AsyncOps;
    return line.name == "Steps" && std::exchange(needsDeviceSteps_, false) ? LineRole::DeviceSteps
                                                                           : LineRole::DeviceSpans;
  }

  GroupId addGroup(const Plane& plane) {
    const Plane::Kind kind = plane.kind();
    std::string name(afterLast(plane.name, "/device:"));
    if (kind == Plane::Kind::Host) name = plane.name == "/host:CPU" || name.empty() ? "Host" : name;
    if (kind != Plane::Kind::Host) std::ranges::replace(name, ':', ' ');
    TrackGroup group{prefix_ + name, kind == Plane::Kind::Host ? Side::Host : Side::Device};
    if (kind == Plane::Kind::Gpu || kind == Plane::Kind::Tpu) {
      group.device = builder_.addDevice(describeDevice(plane, group.name));
      builder_.addFact("Device", builder_.device(*group.device).model);
    }
    return builder_.addGroup(std::move(group));
  }

  void addPlane(PlaneLines& plane, const std::shared_ptr<const File>& file) {
    const GroupId group = addGroup(*plane.plane);
    const auto arguments = target_.inspectable() ? std::make_shared<EventStatsSource>(file, plane.plane) : nullptr;
    std::map<std::string, Series*> allocators;
    DutyTracker duty;
    for (Line& line : plane.lines) {
      if (!hasEvents(line)) continue;
      const absl::int128 shift = (absoluteNs(line) - baseNs_) * kPicosecondsPerNs;
      if (!line.slices.empty() && (shift > kMostTicks / 2 || shift < -kMostTicks / 2)) {
        ++farLines_;
        continue;
      }
      addLine(*plane.plane, line, group, static_cast<Ticks>(shift), duty).track.arguments = arguments;
      for (const Line::Allocation& allocation : line.allocations) {
        Series*& series = allocators[line.texts[allocation.allocator]];
        if (series == nullptr) series = &addAllocator(group, validUtf8(line.texts[allocation.allocator]));
        series->samples.push_back({allocation.time + static_cast<Ticks>(shift), allocation.bytesInUse});
      }
    }
    if (const auto device = builder_.group(group).group.device) builder_.device(*device).duty = duty.duty();
  }

  TrackDraft& addLine(const Plane& plane, Line& line, GroupId group, Ticks shift, DutyTracker& duty) {
    const LineRole role = roleOf(plane, line);
    TrackDraft& draft = builder_.addTrack(group, trackName(line));
    draft.track.device = builder_.group(group).group.device;
    const bool holdsWork = role == LineRole::TpuOps || role == LineRole::GpuStream;
    draft.sortIndex = holdsWork || (plane.kind() == Plane::Kind::Host && hasHostSteps(line)) ? -1 : 0;

    Move& move = moves_.emplace_back(Move{&draft, shift, {}});
    for (const OpKey& key : line.ops) move.ops.push_back(ops_.opFor(plane, line, role, key));
    if (plane.kind() == Plane::Kind::Tpu && (line.name == "XLA Ops" || line.name == "XLA Modules")) {
      std::vector<bool> onDuty;
      onDuty.reserve(move.ops.size());
      for (const OpId op : move.ops) onDuty.push_back(holdsWork && !builder_.op(op).traits.contains(Trait::OffDuty));
      duty.add(line, shift, onDuty);
    }
    if (role == LineRole::TpuOps && draft.track.device)
      builder_.device(*draft.track.device).measuredSpan = useDeviceTimes(line);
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
  static std::string trackName(const Line& line) {
    constexpr size_t kLongestId = 10;
    const std::string& name = line.displayName.empty() ? line.name : line.displayName;
    if (name.empty()) return fmt::format("Line {}", line.id);
    const std::string_view id = afterLast(name, "/");
    if (id.size() <= kLongestId || id.size() == name.size() || !parseNumber<int64_t>(id)) return name;
    return fmt::format("{}/…{}", beforeLast(name, "/"), id.substr(id.size() - 4));
  }

  Series& addAllocator(GroupId group, const std::string& name) {
    const std::string label = parseNumber<int>(name) ? "Allocator " + name : name;
    Series& series = builder_.addSeries(group, fmt::format("{}{} allocated", prefix_, label));
    series.unit = Unit::Bytes;
    series.plotHint = PlotHint::Memory;
    series.role = Series::Role::MemoryInUse;
    return series;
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
};

}  // namespace

void assembleHost(Space& space, std::vector<PlaneLines> planes, const std::shared_ptr<const File>& file,
                  ImportTarget& target) {
  HostAssembler(space, std::move(planes), target).run(file);
}

}  // namespace opscope::xspace
