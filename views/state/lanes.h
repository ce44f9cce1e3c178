#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "model/analysis/timeline/folded_stack.h"
#include "model/session/document.h"

namespace opscope {

// One horizontal band of the timeline: a group's heading, a track or a series.
struct Lane {
  enum class Kind : uint8_t { Group, Track, Series };

  static constexpr int kRowHeight = 20;
  static constexpr int kPadding = 3;
  static constexpr int kOneRowHeight = kRowHeight + (2 * kPadding);

  Kind kind = Kind::Track;
  uint32_t index = 0;  // Among the profile's groups, tracks or series.
  int top = 0;
  int height = 0;
  bool foldable = false;
  bool folded = false;
  bool pinned = false;
  const FoldedStack* stack = nullptr;  // Its rows, while library frames are folded. It lives as long as the Lanes.

  int bottom() const { return top + height; }
  // Of a track.
  const std::vector<SliceRange>& rowsIn(const Profile& profile) const {
    return stack != nullptr ? stack->rows : profile.tracks[index].rows;
  }
  bool is(const Lane& other) const { return kind == other.kind && index == other.index; }
};

struct LaneId {
  Lane::Kind kind = Lane::Kind::Track;
  uint32_t index = 0;

  bool operator==(const LaneId&) const = default;
};

// What a user did to the lanes.
struct LaneChanges {
  std::vector<LaneId> flipped;  // Folded if they start open, and the reverse.
  std::vector<LaneId> pinned;
  bool librariesFolded = false;

  bool operator==(const LaneChanges&) const = default;
};

// Which lanes are shown, and where. Pinned lanes stay above the ones that scroll.
class Lanes {
 public:
  // Changes to lanes that the profile does not have are ignored.
  explicit Lanes(Document document, const LaneChanges& changes = {});

  LaneChanges changes() const;
  std::set<size_t> pinnedSeries() const;

  // Those on screen, in order from the top of the view, and with their tops counted from there.
  std::vector<Lane> visible(int scroll, int viewHeight) const;
  int pinnedHeight(int viewHeight) const;
  int scrollingHeight() const { return scrolling_.empty() ? 0 : scrolling_.back().bottom(); }
  // With its top counted from that of the scrolling lanes; nothing if it is pinned. A folded group stands for its
  // lanes.
  std::optional<Lane> findScrolling(Lane::Kind kind, uint32_t index) const;
  // The tracks between two lanes, those two and folded groups included.
  std::vector<TrackId> tracksBetween(const Lane& one, const Lane& other) const;

  void toggleFold(const Lane& lane);
  // The first series to be pinned brings its group's busiest track along, to lie under.
  void togglePin(const Lane& lane);
  void reveal(Lane::Kind kind, uint32_t index);
  void foldAll(bool folded);
  void toggleLibraryFrames();
  bool librariesFolded() const { return librariesFolded_; }
  // For figures, which cannot scroll: folds tracks, then groups, from the bottom up until the rest fits.
  void foldToFit(int height);

 private:
  void layOut();
  Lane laneFor(Lane::Kind kind, uint32_t index, int top) const;
  GroupId groupOf(Lane::Kind kind, uint32_t index) const;

  Document document_;
  std::vector<bool> foldedGroups_;
  std::vector<bool> foldedTracks_;
  bool librariesFolded_ = false;
  std::map<TrackId, std::shared_ptr<const FoldedStack>> stacks_;  // Made when first needed.
  std::vector<Lane> pinned_;
  std::vector<Lane> scrolling_;
};

}  // namespace opscope
