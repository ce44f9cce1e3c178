#include "model/analysis/query/scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "model/analysis/query/arguments.h"
#include "model/base/parallel.h"
#include "model/derive/steps/step_finder.h"
#include "model/profile/intervals.h"

namespace opscope {

ScopedSlices::ScopedSlices(const Profile& profile, const Scope& scope)
    : profile_(profile),
      columns_(profile.slices),
      range_(scope.rangeIn(profile)),
      clips_(scope.range.has_value()),
      byLaunch_(scope.byLaunch && clips_ && !profile.launches.empty()),
      includesAggregates_(!scope.range && scope.tracks.empty() && !scope.filter.needsSlices()) {
  for (const TrackId track : tracksIn(profile, scope)) {
    for (const SliceRange row : profile.tracks[track].rows) {
      if (byLaunch_ && profile.tracks[track].sections.contains(Section::DeviceOps)) {
        addLaunchedRuns(row);
        continue;
      }
      const SliceRange run = scope.range ? profile.slicesWithin(row, *scope.range) : row;
      if (run.size() > 0) runs_.push_back(run);
    }
  }
  if (clips_) clipSelfTimes();
  opPasses_.reserve(profile.ops.size());
  for (const Op& op : profile.ops) opPasses_.push_back(scope.filter.empty() || scope.filter.matches(op) ? 1 : 0);
  if (const auto& bound = scope.filter.shortest())
    shortest_ = profile.clock.fromNs(bound->ns) + (bound->inclusive ? 0 : 1);
  if (const auto& bound = scope.filter.longest())
    longest_ = profile.clock.fromNs(bound->ns) - (bound->inclusive ? 0 : 1);
  for (const ArgumentTerm& term : scope.filter.argumentTerms())
    arguments_.emplace_back(term, argumentColumn(profile, term.name));
}

bool ScopedSlices::passesArguments(SliceId slice) const {
  return std::ranges::all_of(arguments_, [&](const auto& one) { return one.first.passes(one.second->values[slice]); });
}

ScopedSlices::ScopedSlices(const Profile& profile, std::span<const SliceId> slices)
    : profile_(profile),
      columns_(profile.slices),
      range_(profile.range()),
      clips_(false),
      byLaunch_(false),
      opPasses_(profile.ops.size(), 1),
      includesAggregates_(false) {
  for (const SliceId slice : slices) {
    if (runs_.empty() || runs_.back().end != slice) runs_.push_back({slice, slice});
    ++runs_.back().end;
  }
}

bool ScopedSlices::contains(SliceId slice) const {
  if (!passes(slice)) return false;
  const auto run = std::ranges::upper_bound(runs_, slice, {}, &SliceRange::end);
  return run != runs_.end() && run->contains(slice);
}

std::vector<std::vector<SliceRange>> ScopedSlices::parts() const {
  constexpr size_t kLeastSlices = 100'000;
  size_t total = 0;
  for (const SliceRange run : runs_) total += run.size();
  const size_t each = std::max((total / workerCount()) + 1, kLeastSlices);
  std::vector<std::vector<SliceRange>> parts;
  size_t room = 0;
  for (SliceRange run : runs_) {
    while (run.size() > 0) {
      if (room == 0) {
        parts.emplace_back();
        room = each;
      }
      const auto count = static_cast<SliceId>(std::min(room, run.size()));
      parts.back().push_back({run.begin, run.begin + count});
      run.begin += count;
      room -= count;
    }
  }
  return parts;
}

void ScopedSlices::addLaunchedRuns(SliceRange row) {
  const size_t before = runs_.size();
  // In a step of several processes, the launches of each go by its own marker.
  const auto step = std::ranges::find(profile_.steps, range_, &Step::range);
  const bool shared = step != profile_.steps.end() && !step->peers.empty();
  for (SliceId slice = row.begin; slice < row.end; ++slice) {
    const Request request = requestOf(profile_, slice, profile_.launchOf(slice));
    const TimeRange range = shared ? step->rangeIn(profile_.groupOf(request.cause)) : range_;
    if (request.time < range.begin || request.time >= range.end) continue;
    if (runs_.size() == before || runs_.back().end != slice) runs_.push_back({slice, slice});
    ++runs_.back().end;
  }
}

// At most two slices of a row cross the range's ends.
void ScopedSlices::clipSelfTimes() {
  absl::flat_hash_map<SliceId, std::vector<TimeRange>> children;
  for (const SliceRange run : runs_) {
    for (const SliceId slice : {run.begin, run.end - 1}) {
      if (partOf(slice) != columns_.range(slice)) children.try_emplace(slice);
    }
  }
  if (children.empty()) return;
  // Their children lie within them, on their own track.
  absl::flat_hash_map<TrackId, std::array<TimeRange, 2>> reaches;
  for (const auto& [slice, inner] : children) {
    auto& reach =
        reaches.try_emplace(profile_.trackOf(slice), std::array{TimeRange::none(), TimeRange::none()}).first->second;
    reach[columns_.start[slice] < range_.begin ? 0 : 1].extend(columns_.range(slice).clippedTo(range_));
  }
  for (const SliceRange run : runs_) {
    const auto reach = reaches.find(profile_.trackOf(run.begin));
    if (reach == reaches.end()) continue;
    SliceId done = run.begin;
    for (const TimeRange times : reach->second) {
      const SliceRange near = times.valid() ? profile_.slicesWithin(run, times) : SliceRange();
      SliceId lastParent = kNoSlice;
      std::vector<TimeRange>* siblings = nullptr;
      for (done = std::max(done, near.begin); done < near.end; ++done) {
        if (columns_.parent[done] != lastParent) {
          lastParent = columns_.parent[done];
          const auto found = children.find(lastParent);
          siblings = found == children.end() ? nullptr : &found->second;
        }
        if (siblings != nullptr) siblings->push_back(columns_.range(done).clippedTo(range_));
      }
    }
  }
  for (auto& [slice, inner] : children)
    clippedSelf_[slice] = partOf(slice).length() - IntervalUnion(std::move(inner)).length();
}

absl::Status checkQuery(const Profile& profile, const Query& query) {
  for (const ArgumentTerm& term : query.argumentTerms()) {
    if (absl::Status status = requireArgument(profile, term.name); !status.ok()) return status;
  }
  for (const std::string& word : query.doubtfulWords()) {
    const Query alone = Query::parse('"' + word + '"').value();
    if (std::ranges::any_of(profile.ops, [&](const Op& op) { return alone.matches(op); }) ||
        std::ranges::any_of(profile.series, [&](const Series& one) { return alone.matchesName(one.name); }))
      continue;
    const std::string key = word.substr(0, word.find_first_of("<>!="));
    if (key == "dur" || isArgumentName(key))
      return absl::InvalidArgumentError(
          fmt::format("{} cannot be compared so. Use < or >, or a minus before the term.", key));
    return absl::InvalidArgumentError(fmt::format("there is no key {}. {}", key, suggestionFor(profile, key)));
  }
  return absl::OkStatus();
}

Ticks launchTimeOf(const Profile& profile, SliceId slice) {
  return requestOf(profile, slice, profile.launchOf(slice)).time;
}

std::vector<TrackId> tracksIn(const Profile& profile, const Scope& scope) {
  std::vector<TrackId> tracks = scope.tracks;
  if (scope.tracks.empty()) {
    tracks.resize(profile.tracks.size());
    std::iota(tracks.begin(), tracks.end(), 0);
  }
  std::erase_if(tracks, [&](TrackId id) {
    return id >= profile.tracks.size() ||
           !scope.filter.matchesTrack(profile.groups[profile.tracks[id].group].name, profile.tracks[id].name);
  });
  return tracks;
}

}  // namespace opscope
