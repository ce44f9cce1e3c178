#pragma once

#include <absl/status/statusor.h>

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/io/progress.h"
#include "model/profile/heap_draft.h"
#include "model/profile/profile.h"
#include "model/profile/track_draft.h"

namespace opscope {

struct GroupDraft {
  TrackGroup group;
  int64_t sortIndex = 0;  // Among the groups of its side; ties go by name.
};

// Collects what an importer reads, in any order, and turns it into a Profile. References that it hands out stay valid
// until finish(), except those to ops. Different threads may fill different tracks.
class ProfileBuilder {
 public:
  // The times that an importer gives count from `clock().epochNs`, if it sets that.
  Clock& clock() { return profile_.clock; }

  OpId addOp(Op op);
  // Ops that are added under one key are one row in tables.
  OpId addOp(Op op, const std::string& identity);
  Op& op(OpId id) { return profile_.ops[id]; }

  ShapeId addShape(std::string_view shape) { return profile_.shapes.intern(shape); }
  DeviceId addDevice(Device device);
  Device& device(DeviceId id) { return profile_.devices[id]; }
  GroupId addGroup(TrackGroup group);
  GroupDraft& group(GroupId id) { return groups_[id]; }
  TrackDraft& addTrack(GroupId group, std::string name);
  Series& addSeries(GroupId group, std::string name);
  HeapDraft& addHeap(std::string name);
  // For one that the importer has replayed itself.
  void addHeap(Heap heap) { profile_.heaps.push_back(std::move(heap)); }
  void addProgram(StoredProgram program);
  // Returns its index, for those inside it to name.
  size_t addAggregate(Aggregate aggregate);
  MeasureId addMeasure(Measure measure) { return measureIdIn(profile_.measures, std::move(measure)); }
  uint32_t addCollectiveCall(CollectiveCall call);
  std::span<CollectiveCall> collectiveCalls() { return profile_.collectiveCalls; }
  void addTotal(Total total) { profile_.totals.push_back(std::move(total)); }
  void setExecutions(int64_t count) { profile_.executions = count; }
  MetricReport& report() { return profile_.report; }

  void setRank(std::optional<int64_t> rank) { profile_.rank = rank; }
  // A device is otherwise named after its rank too. This is for a file whose devices differ in their own names.
  void keepDeviceNames() { keepsDeviceNames_ = true; }
  void setLabel(std::string label) { profile_.label = std::move(label); }
  // A second value under one name is added to the first.
  void addFact(const std::string& name, const std::string& value);
  void warn(std::string warning) { profile_.warnings.push_back(std::move(warning)); }

  // The first of these choices that has calls becomes Profile::mainSections.
  void preferSections(std::vector<EnumSet<Section>> choices) { sectionChoices_ = std::move(choices); }

  bool hasSteps() const;

  // Those that its groups name, in order.
  std::vector<int64_t> ranks() const;
  // A copy of one of those, as if it had been read from a file of its own.
  ProfileBuilder partOfRank(int64_t rank) const;

  // Sorts and nests everything. Tracks and groups without content are dropped.
  absl::StatusOr<Profile> finish(const Progress& progress) &&;

 private:
  struct Extent {
    size_t count = 0;
    TimeRange range = TimeRange::none();
    bool hasLocators = false;
  };

  void requireRoomForTrack() const;
  std::vector<Extent> measureTracks() const;
  Ticks setTimeRange(const std::vector<Extent>& extents);
  std::vector<TrackDraft*> orderTracks(const std::vector<Extent>& extents);
  void nameByRank(TrackGroup& group);
  void layOut(const std::vector<TrackDraft*>& drafts, Ticks origin);

  void finishSeries(Ticks origin);
  void replayHeaps();
  void placeHeaps(const std::vector<TrackDraft*>& drafts, Ticks origin);
  void chooseSections();

  Profile profile_;
  // Not abseil's map, which cannot be destroyed once it has run out of memory while growing.
  std::unordered_map<std::string, OpId> identities_;
  std::deque<GroupDraft> groups_;
  std::deque<TrackDraft> tracks_;
  std::deque<Series> series_;
  std::deque<HeapDraft> heaps_;
  std::unordered_map<std::string, size_t> programsByLabel_;
  bool keepsDeviceNames_ = false;
  std::vector<EnumSet<Section>> sectionChoices_ = {{Section::DeviceOps, Section::DeviceSpans, Section::HostOps}};
};

}  // namespace opscope
