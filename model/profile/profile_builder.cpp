#include "model/profile/profile_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "model/base/limits.h"
#include "model/base/parallel.h"
#include "model/profile/track_layout.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
OpId ProfileBuilder::addOp(Op op) {
  requireAtMost(op.name.size(), limits::kNameBytes, "bytes in one name");
  profile_.ops.push_back(std::move(op));
  return static_cast<OpId>(profile_.ops.size() - 1);
}

OpId ProfileBuilder::addOp(Op op, const std::string& identity) {
  const auto [first, isNew] = identities_.try_emplace(identity, static_cast<OpId>(profile_.ops.size()));
  if (!isNew) op.sameAs = first->second;
  return addOp(std::move(op));
}

DeviceId ProfileBuilder::addDevice(Device device) {
  requireAtMost(profile_.devices.size() + 1, limits::kDevices, "devices");
  profile_.devices.push_back(std::move(device));
  return static_cast<DeviceId>(profile_.devices.size() - 1);
}

GroupId ProfileBuilder::addGroup(TrackGroup group) {
  groups_.push_back({std::move(group)});
  return static_cast<GroupId>(groups_.size() - 1);
}

TrackDraft& ProfileBuilder::addTrack(GroupId group, std::string name) {
  requireRoomForTrack();
  TrackDraft& draft = tracks_.emplace_back();
  draft.number = static_cast<TrackId>(tracks_.size() - 1);
  draft.track.group = group;
  draft.track.name = std::move(name);
  return draft;
}

Series& ProfileBuilder::addSeries(GroupId group, std::string name) {
  requireRoomForTrack();
  Series& series = series_.emplace_back();
  series.group = group;
  series.name = std::move(name);
  return series;
}

void ProfileBuilder::requireRoomForTrack() const {
  requireAtMost(tracks_.size() + series_.size() + 1, limits::kTracks, "tracks and series");
}

size_t ProfileBuilder::addAggregate(Aggregate aggregate) {
  profile_.aggregates.push_back(std::move(aggregate));
  return profile_.aggregates.size() - 1;
}

uint32_t ProfileBuilder::addCollectiveCall(CollectiveCall call) {
  profile_.collectiveCalls.push_back(std::move(call));
  return static_cast<uint32_t>(profile_.collectiveCalls.size() - 1);
}

void ProfileBuilder::addFact(const std::string& name, const std::string& value) {
  if (value.empty()) return;
  const auto known = std::ranges::find(profile_.facts, name, &Property::name);
  if (known == profile_.facts.end()) {
    profile_.facts.push_back({name, value});
  } else if (!contains(", " + known->value + ", ", ", " + value + ", ")) {
    known->value += ", " + value;
  }
}

bool ProfileBuilder::hasSteps() const {
  return std::ranges::any_of(profile_.ops, [](const Op& op) { return op.kind == OpKind::Step; });
}

absl::StatusOr<Profile> ProfileBuilder::finish(const Progress& progress) && {
  const std::vector<Extent> extents = measureTracks();
  size_t count = 0;
  for (const Extent& extent : extents) count += extent.count;
  requireAtMost(count, kNoSlice - 1, "slices");
  SliceColumns& columns = profile_.slices;
  for (Column<Ticks>* column : {&columns.start, &columns.length, &columns.self}) column->resize(count);
  columns.op.resize(count);
  columns.parent.resize(count);
  if (profile_.shapes.size() > 1) columns.shape.resize(count);
  if (std::ranges::any_of(extents, &Extent::hasLocators)) columns.locator.resize(count);

  replayHeaps();
  const Ticks origin = setTimeRange(extents);
  const std::vector<TrackDraft*> drafts = orderTracks(extents);
  layOut(drafts, origin);
  placeHeaps(drafts, origin);
  if (progress.cancelled) return absl::CancelledError("cancelled");

  finishSeries(origin);
  chooseSections();
  return std::move(profile_);
}

std::vector<ProfileBuilder::Extent> ProfileBuilder::measureTracks() const {
  std::vector<Extent> extents(tracks_.size());
  parallelFor(tracks_.size(), [&](size_t track) {
    Extent extent;
    for (const SliceDraft& slice : tracks_[track].slices) {
      if (slice.length == SliceDraft::kDropped) continue;
      ++extent.count;
      extent.range.extend({slice.start, slice.start + slice.length});
    }
    extent.hasLocators = tracks_[track].track.arguments != nullptr;
    extents[track] = extent;
  });
  return extents;
}

Ticks ProfileBuilder::setTimeRange(const std::vector<Extent>& extents) {
  TimeRange range = TimeRange::none();
  for (const Extent& extent : extents) range.extend(extent.range);
  for (const Series& series : series_) {
    for (const Sample& sample : series.samples) range.extend({sample.time, sample.time});
  }
  for (const Heap& heap : profile_.heaps) {
    if (!heap.times.empty()) range.extend({heap.times.front(), heap.times.back()});
  }
  // Entries without times are spread over a range that can be zoomed like any other.
  constexpr Ticks kWithoutTimes = 1'000'000'000;
  if (!range.valid() && !profile_.heaps.empty()) range = {0, kWithoutTimes};
  if (profile_.clock.kind == Clock::Kind::Dumps) range = {0, std::ssize(profile_.report.dumps) * Clock::kTicksPerDump};
  if (!range.valid()) return 0;
  profile_.duration = range.length();
  std::optional<int64_t>& epochNs = profile_.clock.epochNs;
  if (epochNs && __builtin_add_overflow(*epochNs, range.begin / profile_.clock.ticksPerNs, &*epochNs)) epochNs.reset();
  return range.begin;
}

// Also puts the groups in their final order, and gives each track its share of the slice ids.
std::vector<TrackDraft*> ProfileBuilder::orderTracks(const std::vector<Extent>& extents) {
  std::vector<size_t> kept;
  std::vector<GroupId> used;
  for (size_t track = 0; track < tracks_.size(); ++track) {
    if (extents[track].count == 0) continue;
    kept.push_back(track);
    used.push_back(tracks_[track].track.group);
  }
  std::erase_if(series_, [](const Series& series) { return series.samples.empty(); });
  for (const Series& series : series_) used.push_back(series.group);
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  std::ranges::stable_sort(used, [&](GroupId one, GroupId other) {
    const auto rank = [&](GroupId id) {
      return std::tuple(groups_[id].group.side == Side::Host, groups_[id].group.rank, groups_[id].sortIndex);
    };
    if (rank(one) != rank(other)) return rank(one) < rank(other);
    return naturallyLess(groups_[one].group.name, groups_[other].group.name);
  });
  std::vector<GroupId> renumbered(groups_.size());
  for (const GroupId id : used) {
    renumbered[id] = static_cast<GroupId>(profile_.groups.size());
    nameByRank(profile_.groups.emplace_back(std::move(groups_[id].group)));
  }
  for (Series& series : series_) series.group = renumbered[series.group];
  for (const size_t track : kept) tracks_[track].track.group = renumbered[tracks_[track].track.group];

  std::ranges::stable_sort(kept, [&](size_t one, size_t other) {
    const auto rank = [&](size_t track) { return std::pair(tracks_[track].track.group, tracks_[track].sortIndex); };
    if (rank(one) != rank(other)) return rank(one) < rank(other);
    return naturallyLess(tracks_[one].track.name, tracks_[other].track.name);
  });
  std::vector<TrackDraft*> drafts;
  SliceId next = 0;
  for (const size_t track : kept) {
    const auto count = static_cast<SliceId>(extents[track].count);
    tracks_[track].track.slices = {next, next + count};
    next += count;
    drafts.push_back(&tracks_[track]);
  }
  return drafts;
}

void ProfileBuilder::nameByRank(TrackGroup& group) {
  if (!group.rank) return;
  group.name.insert(0, nameOfRank(*group.rank) + ": ");
  if (group.device && !keepsDeviceNames_) profile_.devices[*group.device].name = group.name;
}

void ProfileBuilder::layOut(const std::vector<TrackDraft*>& drafts, Ticks origin) {
  std::vector<OpLayout> ops;
  ops.reserve(profile_.ops.size());
  for (const Op& op : profile_.ops)
    ops.push_back({op.family, op.section, op.leaf, op.kind == OpKind::Step, op.kind == OpKind::Frame,
                   op.kind == OpKind::Step || op.kind == OpKind::Annotation});

  std::vector<size_t> largestFirst(drafts.size());
  std::iota(largestFirst.begin(), largestFirst.end(), 0);
  std::ranges::sort(largestFirst, std::greater(), [&](size_t track) { return drafts[track]->slices.size(); });
  std::vector<LaidOutTrack> results(drafts.size());
  parallelFor(drafts.size(), [&](size_t turn) {
    const size_t track = largestFirst[turn];
    results[track] = layOutTrack(*drafts[track], ops, origin, profile_.slices);
  });

  for (size_t track = 0; track < drafts.size(); ++track) {
    profile_.tracks.push_back(std::move(drafts[track]->track));
    profile_.appendTables(results[track].tables, [](const auto& /*row*/) {});
    for (const SliceId slice : results[track].steps) {
      profile_.steps.push_back({profile_.opOf(slice).name, profile_.slices.range(slice), slice});
    }
  }
}

void ProfileBuilder::finishSeries(Ticks origin) {
  for (Series& series : series_) {
    for (Sample& sample : series.samples) sample.time -= origin;
    for (Ticks& gap : series.gaps) gap -= origin;
    if (!std::ranges::is_sorted(series.samples, {}, &Sample::time)) {
      std::ranges::stable_sort(series.samples, {}, &Sample::time);
    }
    profile_.series.push_back(std::move(series));
  }
  std::ranges::stable_sort(profile_.series, [](const Series& one, const Series& other) {
    return one.group != other.group ? one.group < other.group : naturallyLess(one.name, other.name);
  });
}

void ProfileBuilder::chooseSections() {
  for (const Track& track : profile_.tracks) profile_.sections.merge(track.sections);
  for (const Aggregate& aggregate : profile_.aggregates) profile_.sections.insert(profile_.ops[aggregate.op].section);
  for (const EnumSet<Section> choice : sectionChoices_) {
    for (const Section section : kListedSections) {
      profile_.mainSections.insertIf(choice.contains(section) && profile_.sections.contains(section), section);
    }
    if (!profile_.mainSections.empty()) return;
  }
}

}  // namespace opscope
