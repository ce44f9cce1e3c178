#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/column.h"
#include "model/base/interner.h"
#include "model/base/memo.h"
#include "model/profile/arguments.h"
#include "model/profile/edges.h"
#include "model/profile/graphs.h"
#include "model/profile/heap.h"
#include "model/profile/intervals.h"
#include "model/profile/measure.h"
#include "model/profile/metric_report.h"
#include "model/profile/op.h"
#include "model/profile/op_labels.h"
#include "model/profile/peaks.h"
#include "model/profile/program.h"
#include "model/profile/series.h"
#include "model/profile/side_tables.h"
#include "model/profile/sketch.h"
#include "model/profile/step.h"
#include "model/profile/time.h"

namespace opscope {

// All slices, track after track and row after row, indexed by SliceId.
struct SliceColumns {
  Column<Ticks> start;
  Column<Ticks> length;
  Column<Ticks> self;  // The length less the union of the direct children.
  Column<OpId> op;
  Column<SliceId> parent;
  Column<ShapeId> shape;     // Empty if the profile has no input shapes.
  Column<uint64_t> locator;  // Empty unless the profile was loaded to be inspected.

  size_t size() const { return start.size(); }
  Ticks end(SliceId slice) const { return start[slice] + length[slice]; }
  TimeRange range(SliceId slice) const { return {start[slice], end(slice)}; }
};

// Slices whose links share a key are joined by arrows: from Out through Through to In, and from Launch to Launched.
// Awaits names the call that recorded an event by the key of its Launch.
struct Link {
  enum class Role : uint8_t { Out, Through, In, Launch, Launched, Awaits };

  static bool isOfFlow(Role role) { return role < Role::Launch; }

  uint64_t key;
  SliceId slice;
  Role role;
};

struct Track {
  std::string name;
  GroupId group = 0;
  std::optional<DeviceId> device;
  std::shared_ptr<const ArgumentSource> arguments;
  std::optional<int64_t> stream;  // The number by which recorded waits name it, within its process.
  bool takesBlocks = false;       // True also for a thread that was offered blocks and got none.
  // The rest is filled in by the builder.
  SliceRange slices;
  std::vector<SliceRange> rows;  // From the top. The slices of a row are in time order and do not overlap.
  EnumSet<Section> sections;
  bool onlyBackward = false;  // A thread of autograd's own.
  Column<Link> flowLinks;     // As recorded, also those whose other end is not in the file.
  Column<Link> launchLinks;   // Only until they are resolved.
};

// A process, a host or a device.
struct TrackGroup {
  std::string name;
  Side side = Side::Host;
  std::optional<DeviceId> device;
  std::optional<int64_t> rank;  // Where the profile holds several ranks of a job.
};

// XProf's duty cycle: the time in which a TPU runs ops that are on duty, and the time that its ops and programs span.
struct Duty {
  Ticks active = 0;
  Ticks span = 0;
};

// Whose software runs a device, and so which advice fits it.
enum class DeviceKind : uint8_t { Unknown, Cuda, Rocm, Xpu, Tpu, Npu, Mtia, WebGpu };
EnumNames<DeviceKind> namesOf(DeviceKind any);

struct Device {
  std::string name;   // "GPU 0"
  std::string model;  // "NVIDIA A100"
  // First start to last end on the device's own clock, where that runs apart from the timeline's.
  std::optional<Ticks> measuredSpan;
  std::optional<Duty> duty;
  Peaks peaks;
  DeviceKind kind = DeviceKind::Unknown;
  // They tell models of one name apart.
  std::optional<int64_t> computeUnits;
  std::optional<int64_t> memoryBytes;
  std::optional<int64_t> streams;  // Where they are too many for a track each.
};

// Runs of an op that have no position in time.
struct Aggregate {
  OpId op = 0;
  int64_t count = 0;
  Ticks total = 0;
  Ticks self = 0;
  std::optional<Ticks> shortest;
  std::optional<size_t> parent;  // The aggregate that it ran inside, which comes earlier.
  std::vector<MeasuredSum> readings;
  // Of slices that were summed up for a digest.
  std::shared_ptr<const Sketch> lengths;
  std::optional<Estimate> estimate;
};

// What stays true of a capture without its slices and samples. Unlike those, it is small enough to copy.
struct ProfileHeader {
  std::string file;
  std::string format;
  size_t indexInFile = 0;
  std::string label;                  // Tells apart the profiles of a file that has several.
  std::optional<int64_t> rank;        // In a job of several processes.
  std::vector<std::string> warnings;  // What was repaired, lost or left out.
  std::vector<Property> facts;        // What ran, and where.

  Clock clock;
  Ticks duration = 0;

  std::vector<Op> ops;
  EnumSet<Section> sections;      // Those that have calls.
  EnumSet<Section> mainSections;  // Those that the format's users mean by "the ops".
  std::vector<Aggregate> aggregates;
  std::optional<int64_t> summedSlices;  // In a profile of totals: how many slices went into the aggregates.
  int64_t executions = 0;               // Of the whole graph, where the aggregates cover a known number of them.
  std::vector<Total> totals;
  std::vector<Measure> measures;

  std::vector<Step> steps;  // In time order.
  StepSource stepSource = StepSource::None;
  bool stepsChosenAutomatically = false;  // The sources were tried in turn.
  std::string stepAnchor;                 // Where steps have no marker: the op that recurs in each.
  std::vector<TrackGroup> groups;         // Devices first.
  std::vector<Device> devices;
  Peaks givenPeaks;                   // By the user.
  std::vector<ReplayedGraph> graphs;  // The most time first.
  MetricReport report;
  OpLabels labels;

  // What to show for the name of one of its ops or kernels: short, and unlike that of any other.
  std::string shortNameOf(std::string_view name) const { return labels.of(ops, name); }
  // 0 unless that fact is recorded, and is a number.
  int64_t numberOfFact(std::string_view name) const;
};

// What one capture holds, in terms that no longer depend on its format. Made by ProfileBuilder, completed by derive(),
// then shared as const.
struct Profile : ProfileHeader, SideTables {
  Interner shapes;
  SliceColumns slices;
  std::vector<CollectiveCall> collectiveCalls;
  Edges launches;  // From the host's call to the device's work.
  Edges flows;
  Edges awaits;     // From the call that recorded an event to the slices of the streamWaits for it.
  Edges gradients;  // From a forward op to its nodes in the backward pass.
  std::vector<CapturedCall> capturedCalls;
  std::vector<CapturedGraph> capturedGraphs;
  std::vector<Track> tracks;  // Ordered by group, and so by their slices.
  std::vector<Series> series;
  std::vector<Heap> heaps;
  std::vector<StoredProgram> programs;
  IntervalUnion blindSpots;  // In which the file cannot tell what the devices did. No finding rests on them.
  // Those that were last asked for.
  std::unique_ptr<Memo<ArgumentColumn>> argumentColumns = std::make_unique<Memo<ArgumentColumn>>(12);

  bool hasTimeAxis() const { return !groups.empty() && clock.kind == Clock::Kind::Time; }
  bool isTotals() const { return summedSlices.has_value(); }
  bool hasTimeline() const { return hasTimeAxis() && !isTotals(); }
  TimeRange range() const { return {0, duration}; }
  const Op& opOf(SliceId slice) const { return ops[slices.op[slice]]; }
  OpId identityOf(OpId op) const { return ops[op].sameAs.value_or(op); }
  TrackId trackOf(SliceId slice) const;
  GroupId groupOf(SliceId slice) const { return tracks[trackOf(slice)].group; }
  size_t rowOf(SliceId slice) const;  // Within its track.

  // The slices of `row` that lie in `range` at least in part. One that only touches it is out, unless it has no length.
  SliceRange slicesWithin(SliceRange row, TimeRange range) const;

  // The slice of `row` that runs at `time`, its end included; kNoSlice if none does.
  SliceId sliceAt(SliceRange row, Ticks time) const;

  // kNoSlice where there is none.
  SliceId launchOf(SliceId work) const;

  // The slice that caused this one: the call that launched it, or else its parent.
  SliceId callerOf(SliceId slice) const;
};

}  // namespace opscope
