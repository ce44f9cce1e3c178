#include "views/state/lanes.h"

#include <algorithm>
#include <numeric>

namespace opscope {
namespace {

using Kind = Lane::Kind;

constexpr int kGroupHeight = 28;
constexpr int kSeriesHeight = 46;
constexpr size_t kMostRows = 10'000;  // Keeps heights within an int. Deeper slices are still in every table.

// A thread with under a hundredth of the events of its group's busiest, or spans that would make a wall.
bool startsFolded(const Track& track, size_t busiest) {
  constexpr size_t kWallRows = 12;
  return !track.sections.contains(Section::DeviceOps) &&
         (track.slices.size() * 100 < busiest ||
          (!track.sections.contains(Section::HostOps) && track.rows.size() > kWallRows));
}

}  // namespace

Lanes::Lanes(Document document, const LaneChanges& changes) : document_(std::move(document)) {
  const Profile& profile = document_.profile();
  foldedTracks_.resize(profile.tracks.size());
  for (const TimelineIndex::GroupEntry& group : document_.index().groups) {
    size_t busiest = 0;
    EnumSet<Section> sections;
    for (const TrackId track : group.tracks) {
      busiest = std::max(busiest, profile.tracks[track].slices.size());
      sections.merge(profile.tracks[track].sections);
    }
    for (const TrackId track : group.tracks) foldedTracks_[track] = startsFolded(profile.tracks[track], busiest);
    foldedGroups_.push_back(profile.groups.size() > 1 && group.series.empty() &&
                            sections == EnumSet{Section::Unlisted});
  }
  for (const LaneId lane : changes.flipped) {
    std::vector<bool>& folded = lane.kind == Kind::Group ? foldedGroups_ : foldedTracks_;
    if (lane.kind != Kind::Series && lane.index < folded.size()) folded[lane.index].flip();
  }
  for (const LaneId lane : changes.pinned) {
    const size_t count = lane.kind == Kind::Track ? profile.tracks.size() : profile.series.size();
    if (lane.kind != Kind::Group && lane.index < count) pinned_.push_back({lane.kind, lane.index});
  }
  if (changes.librariesFolded) toggleLibraryFrames();
  layOut();
}

LaneChanges Lanes::changes() const {
  const Lanes first(document_);
  LaneChanges changes{.librariesFolded = librariesFolded_};
  for (const Lane& lane : pinned_) changes.pinned.push_back({lane.kind, lane.index});
  for (GroupId group = 0; group < foldedGroups_.size(); ++group) {
    if (foldedGroups_[group] != first.foldedGroups_[group]) changes.flipped.push_back({Kind::Group, group});
  }
  for (TrackId track = 0; track < foldedTracks_.size(); ++track) {
    if (foldedTracks_[track] != first.foldedTracks_[track]) changes.flipped.push_back({Kind::Track, track});
  }
  return changes;
}

std::set<size_t> Lanes::pinnedSeries() const {
  std::set<size_t> series;
  for (const Lane& lane : pinned_) {
    if (lane.kind == Kind::Series) series.insert(lane.index);
  }
  return series;
}

Lane Lanes::laneFor(Kind kind, uint32_t index, int top) const {
  Lane lane{.kind = kind, .index = index, .top = top, .height = kSeriesHeight};
  if (kind == Kind::Group) {
    lane.height = kGroupHeight;
    lane.foldable = true;
    lane.folded = foldedGroups_[index];
  } else if (kind == Kind::Track) {
    if (const auto stack = stacks_.find(index); librariesFolded_ && stack != stacks_.end())
      lane.stack = stack->second.get();
    const auto rows = static_cast<int>(std::min(lane.rowsIn(document_.profile()).size(), kMostRows));
    lane.foldable = rows > 1;
    lane.folded = lane.foldable && foldedTracks_[index];
    lane.height = Lane::kOneRowHeight + (lane.folded ? 0 : (rows - 1) * Lane::kRowHeight);
  }
  return lane;
}

GroupId Lanes::groupOf(Kind kind, uint32_t index) const {
  if (kind == Kind::Group) return index;
  return kind == Kind::Track ? document_.profile().tracks[index].group : document_.profile().series[index].group;
}

void Lanes::layOut() {
  int top = 0;
  for (Lane& lane : pinned_) {
    lane = laneFor(lane.kind, lane.index, top);
    lane.pinned = true;
    top += lane.height;
  }
  scrolling_.clear();
  const auto add = [&](Kind kind, size_t index) {
    const Lane lane = laneFor(kind, static_cast<uint32_t>(index), scrollingHeight());
    if (std::ranges::none_of(pinned_, [&](const Lane& one) { return one.is(lane); })) scrolling_.push_back(lane);
  };
  // Ranks are joined one after the other, but their devices are what is compared.
  std::vector<GroupId> groups(foldedGroups_.size());
  std::iota(groups.begin(), groups.end(), 0);
  std::ranges::stable_partition(groups,
                                [&](GroupId group) { return document_.profile().groups[group].side != Side::Host; });
  for (const GroupId group : groups) {
    add(Kind::Group, group);
    if (foldedGroups_[group]) continue;
    for (const TrackId track : document_.index().groups[group].tracks) add(Kind::Track, track);
    for (const size_t series : document_.index().groups[group].series) add(Kind::Series, series);
  }
}

int Lanes::pinnedHeight(int viewHeight) const {
  return pinned_.empty() ? 0 : std::min(pinned_.back().bottom(), viewHeight * 2 / 3);
}

std::vector<Lane> Lanes::visible(int scroll, int viewHeight) const {
  const int pinnedEnd = pinnedHeight(viewHeight);
  std::vector<Lane> lanes;
  for (Lane lane : pinned_) {
    lane.height = std::min(lane.height, pinnedEnd - lane.top);
    if (lane.height > 0) lanes.push_back(lane);
  }
  auto lane = std::ranges::partition_point(scrolling_, [&](const Lane& one) { return one.bottom() <= scroll; });
  for (; lane != scrolling_.end() && lane->top - scroll + pinnedEnd < viewHeight; ++lane) {
    lanes.emplace_back(*lane).top += pinnedEnd - scroll;
  }
  return lanes;
}

std::optional<Lane> Lanes::findScrolling(Kind kind, uint32_t index) const {
  Lane wanted{kind, index};
  const auto isWanted = [&](const Lane& lane) { return lane.is(wanted); };
  if (std::ranges::any_of(pinned_, isWanted)) return std::nullopt;
  if (foldedGroups_[groupOf(kind, index)]) wanted = {Kind::Group, groupOf(kind, index)};
  return *std::ranges::find_if(scrolling_, isWanted);
}

std::vector<TrackId> Lanes::tracksBetween(const Lane& one, const Lane& other) const {
  std::vector<TrackId> tracks;
  int endsSeen = 0;
  for (const std::vector<Lane>* lanes : {&pinned_, &scrolling_}) {
    for (const Lane& lane : *lanes) {
      const int ends = (lane.is(one) ? 1 : 0) + (lane.is(other) ? 1 : 0);
      if (ends == 0 && endsSeen != 1) continue;
      endsSeen += ends;
      if (lane.kind == Kind::Track) tracks.push_back(lane.index);
      if (lane.kind != Kind::Group || (!lane.folded && ends < 2)) continue;
      const std::vector<TrackId>& members = document_.index().groups[lane.index].tracks;
      tracks.insert(tracks.end(), members.begin(), members.end());
    }
  }
  std::ranges::sort(tracks);
  tracks.erase(std::unique(tracks.begin(), tracks.end()), tracks.end());
  return tracks;
}

void Lanes::toggleFold(const Lane& lane) {
  if (!lane.foldable) return;
  (lane.kind == Kind::Group ? foldedGroups_ : foldedTracks_)[lane.index].flip();
  layOut();
}

void Lanes::togglePin(const Lane& lane) {
  if (lane.kind == Kind::Group) return;
  if (lane.kind == Kind::Series && pinned_.empty()) {
    const std::vector<TrackId>& tracks = document_.index().groups[groupOf(lane.kind, lane.index)].tracks;
    const auto busiest = std::ranges::max_element(tracks, {}, [&](TrackId id) {
      const Track& track = document_.profile().tracks[id];
      return std::tuple(track.sections.contains(Section::DeviceOps), track.sections.contains(Section::HostOps),
                        track.slices.size());
    });
    if (busiest != tracks.end()) pinned_.push_back({Kind::Track, *busiest});
  }
  if (std::erase_if(pinned_, [&](const Lane& one) { return one.is(lane); }) == 0) pinned_.push_back(lane);
  layOut();
}

void Lanes::reveal(Kind kind, uint32_t index) {
  foldedGroups_[groupOf(kind, index)] = false;
  if (kind == Kind::Track) foldedTracks_[index] = false;
  layOut();
}

void Lanes::foldAll(bool folded) {
  foldedGroups_.assign(foldedGroups_.size(), folded);
  if (!folded) foldedTracks_.assign(foldedTracks_.size(), false);
  layOut();
}

void Lanes::toggleLibraryFrames() {
  librariesFolded_ = !librariesFolded_;
  const Profile& profile = document_.profile();
  for (TrackId track = 0; track < profile.tracks.size() && librariesFolded_; ++track) {
    if (!stacks_.contains(track) && hasLibraryFrames(profile, track))
      stacks_[track] = std::make_shared<const FoldedStack>(profile, track);
  }
  layOut();
}

void Lanes::foldToFit(int height) {
  const int room = height - pinnedHeight(height);
  int excess = scrollingHeight() - room;
  for (size_t place = scrolling_.size(); place-- > 0 && excess > 0;) {
    const Lane& lane = scrolling_[place];
    // The first track shows more when cut than when folded.
    if (lane.kind != Kind::Track || !lane.foldable || lane.top <= kGroupHeight) continue;
    foldedTracks_[lane.index] = true;
    excess -= lane.height - Lane::kOneRowHeight;
  }
  layOut();
  excess = scrollingHeight() - room;
  for (size_t place = scrolling_.size(); place-- > 0;) {
    const Lane& lane = scrolling_[place];
    const GroupId group = groupOf(lane.kind, lane.index);
    if (group == scrolling_[0].index || (excess <= 0 && !foldedGroups_[group])) break;
    foldedGroups_[group] = true;
    if (lane.kind != Kind::Group) excess -= lane.height;
  }
  layOut();
}

}  // namespace opscope
