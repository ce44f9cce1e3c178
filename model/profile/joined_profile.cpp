#include "model/profile/joined_profile.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "model/base/errors.h"

namespace opscope {
namespace {

// Where the ids of one part begin in the whole.
struct Bases {
  Ticks time;
  SliceId slice;
  OpId op;
  GroupId group;
  DeviceId device;
};

}  // namespace

class ProfileJoiner::Joining {
 public:
  absl::Status add(const Profile& from, const Placement& place) {
    if (parts_ == 0) takeHeaderOf(from);
    const Ticks time = whole_.clock.fromNs(place.offsetNs);
    if (from.clock.ticksPerNs != whole_.clock.ticksPerNs || time > kMostTicks - from.duration ||
        whole_.slices.size() + from.slices.size() >= kNoSlice) {
      return errorWithAdvice(place.name + " does not fit on one timeline with the others", "Open its file by itself.");
    }
    const Bases bases{time, static_cast<SliceId>(whole_.slices.size()), static_cast<OpId>(whole_.ops.size()),
                      static_cast<GroupId>(whole_.groups.size()), static_cast<DeviceId>(whole_.devices.size())};
    whole_.duration = std::max(whole_.duration, time + from.duration);
    whole_.sections.merge(from.sections);
    whole_.mainSections.merge(from.mainSections);
    std::vector<TimeRange> blind = from.blindSpots.ranges();
    for (TimeRange& range : blind) range = {range.begin + time, range.end + time};
    whole_.blindSpots = whole_.blindSpots.with(IntervalUnion(std::move(blind)));
    addOps(from);
    const std::vector<ShapeId> shapes = addShapes(from);
    addSlices(from, bases, shapes);
    addRecords(from, bases);
    addCaptures(from, bases, shapes);
    addMemory(from, place, bases);
    addLanes(from, place, bases);
    addSteps(from, bases);
    ++parts_;
    return absl::OkStatus();
  }

  Profile finish() && {
    std::ranges::stable_sort(whole_.graphs, std::greater(), &ReplayedGraph::total);
    if (whole_.shapes.size() <= 1) whole_.slices.shape = {};
    return std::move(whole_);
  }

 private:
  void takeHeaderOf(const Profile& first) {
    whole_.format = first.format;
    whole_.facts = first.facts;
    std::erase_if(whole_.facts, [](const Property& fact) { return fact.name == "Rank"; });
    whole_.clock = first.clock;
    whole_.stepSource = first.stepSource;
    whole_.stepsChosenAutomatically = first.stepsChosenAutomatically;
    whole_.stepAnchor = first.stepAnchor;
    whole_.givenPeaks = first.givenPeaks;
  }

  // Before the part's tracks are added.
  void addMemory(const Profile& from, const Placement& place, const Bases& bases) {
    for (const Heap& heap : from.heaps) {
      Heap& copy = whole_.heaps.emplace_back(heap);
      if (!place.name.empty()) copy.name.insert(0, place.name + ": ");
      for (Ticks& time : copy.times) time += bases.time;
      for (Allocation& allocation : copy.allocations) {
        if (allocation.thread != kNoTrack) allocation.thread += static_cast<TrackId>(whole_.tracks.size());
        if (allocation.slice != kNoSlice) allocation.slice += bases.slice;
      }
    }
    for (const StoredProgram& program : from.programs) {
      if (programs_.insert(program.label).second) whole_.programs.push_back(program);
    }
  }

  void addSteps(const Profile& from, const Bases& bases) {
    const auto moved = [&](TimeRange range) { return TimeRange{range.begin + bases.time, range.end + bases.time}; };
    for (Step step : from.steps) {
      step.range = moved(step.range);
      step.elapsed = moved(step.elapsed);
      for (Step::Peer& peer : step.peers) peer.range = moved(peer.range);
      if (parts_ == 0) {
        stepsByName_.try_emplace(step.name, whole_.steps.size());
        whole_.steps.push_back(std::move(step));
      } else if (const auto same = stepsByName_.find(step.name); same != stepsByName_.end()) {
        whole_.steps[same->second].peers.push_back({from.groupOf(step.slice) + bases.group, step.range});
      }
    }
  }

  void addOps(const Profile& from) {
    for (OpId id = 0; id < from.ops.size(); ++id) {
      const Op& shown = from.ops[from.identityOf(id)];
      const auto [first, isNew] = identities_.try_emplace(
          {shown.section, shown.name, shown.category, shown.origin().program}, whole_.ops.size());
      whole_.ops.emplace_back(from.ops[id]).sameAs = isNew ? std::nullopt : std::optional(first->second);
    }
  }

  std::vector<ShapeId> addShapes(const Profile& from) {
    std::vector<ShapeId> shapes(from.shapes.size());
    for (ShapeId shape = 0; shape < shapes.size(); ++shape) shapes[shape] = whole_.shapes.intern(from.shapes[shape]);
    return shapes;
  }

  void addCaptures(const Profile& from, const Bases& bases, std::span<const ShapeId> shapes) {
    const auto first = static_cast<CapturedId>(whole_.capturedCalls.size());
    for (const CapturedCall& call : from.capturedCalls)
      whole_.capturedCalls.push_back(call.moved(first, call.op + bases.op, shapes[call.shape]));
  }

  void addSlices(const Profile& from, const Bases& bases, std::span<const ShapeId> shapes) {
    const SliceColumns& in = from.slices;
    SliceColumns& out = whole_.slices;
    for (SliceId slice = 0; slice < in.size(); ++slice) {
      out.start.append(in.start[slice] + bases.time);
      out.length.append(in.length[slice]);
      out.self.append(in.self[slice]);
      out.op.append(in.op[slice] + bases.op);
      out.parent.append(in.parent[slice] == kNoSlice ? kNoSlice : in.parent[slice] + bases.slice);
      out.shape.append(in.shape.empty() ? 0 : shapes[in.shape[slice]]);
      out.locator.append(in.locator.empty() ? kNoLocator : in.locator[slice]);
    }
  }

  void addRecords(const Profile& from, const Bases& bases) {
    Renumbering ids{.firstSlice = bases.slice,
                    .firstCollectiveCall = static_cast<uint32_t>(whole_.collectiveCalls.size()),
                    .firstCapturedCall = static_cast<CapturedId>(whole_.capturedCalls.size())};
    for (const Measure& measure : from.measures) ids.measures.push_back(measureIdIn(whole_.measures, measure));
    std::ranges::copy(from.collectiveCalls, std::back_inserter(whole_.collectiveCalls));
    whole_.appendRenumbered(from, ids);
    whole_.launches.append(from.launches, bases.slice);
    whole_.flows.append(from.flows, bases.slice);
    whole_.awaits.append(from.awaits, bases.slice);
    whole_.gradients.append(from.gradients, bases.slice);
    std::ranges::copy(from.graphs, std::back_inserter(whole_.graphs));
    const size_t firstAggregate = whole_.aggregates.size();
    for (Aggregate one : from.aggregates) {
      one.op += bases.op;
      if (one.parent) *one.parent += firstAggregate;
      for (MeasuredSum& sum : one.readings) sum.measure = ids.measures[sum.measure];
      whole_.aggregates.push_back(std::move(one));
    }
  }

  void addLanes(const Profile& from, const Placement& place, const Bases& bases) {
    const std::string prefix = place.name.empty() ? "" : place.name + ": ";
    const auto moved = [&](std::optional<DeviceId> device) {
      return device ? std::optional(*device + bases.device) : std::nullopt;
    };
    const auto shifted = [&](SliceRange range) {
      return SliceRange{range.begin + bases.slice, range.end + bases.slice};
    };
    for (const Device& device : from.devices) whole_.devices.emplace_back(device).name.insert(0, prefix);
    for (const TrackGroup& group : from.groups)
      whole_.groups.push_back(
          {prefix + group.name, group.side, moved(group.device), place.rank ? place.rank : group.rank});
    for (const Track& track : from.tracks) {
      Track& copy = whole_.tracks.emplace_back(Track{.name = track.name,
                                                     .group = track.group + bases.group,
                                                     .device = moved(track.device),
                                                     .arguments = track.arguments,
                                                     .stream = track.stream,
                                                     .takesBlocks = track.takesBlocks,
                                                     .slices = shifted(track.slices),
                                                     .sections = track.sections,
                                                     .onlyBackward = track.onlyBackward});
      std::ranges::transform(track.rows, std::back_inserter(copy.rows), shifted);
      // Each rank numbers its flows from the same start.
      for (const Link& link : track.flowLinks)
        copy.flowLinks.append({link.key ^ (parts_ * 0x9E3779B97F4A7C15), link.slice + bases.slice, link.role});
    }
    for (const Series& series : from.series) {
      Series& copy = whole_.series.emplace_back(series);
      copy.group += bases.group;
      for (Sample& sample : copy.samples) sample.time += bases.time;
      for (Ticks& gap : copy.gaps) gap += bases.time;
    }
  }

  Profile whole_;
  uint64_t parts_ = 0;
  absl::flat_hash_map<std::tuple<Section, std::string, std::string, std::string>, OpId> identities_;
  absl::flat_hash_map<std::string, size_t> stepsByName_;
  absl::flat_hash_set<std::string> programs_;
};

ProfileJoiner::ProfileJoiner() : joining_(std::make_unique<Joining>()) {}

ProfileJoiner::~ProfileJoiner() = default;

absl::Status ProfileJoiner::add(const Profile& part, const Placement& place) { return joining_->add(part, place); }

Profile ProfileJoiner::finish() && { return std::move(*joining_).finish(); }

}  // namespace opscope
