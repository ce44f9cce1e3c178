#pragma once

#include <array>
#include <optional>
#include <vector>

#include "model/analysis/device/throttling.h"
#include "model/analysis/series/plots.h"
#include "model/analysis/timeline/launched_work.h"
#include "model/analysis/timeline/row_levels.h"

namespace opscope {

// What a timeline needs beyond the profile, worked out once.
struct TimelineIndex {
  struct TrackEntry {
    std::vector<RowLevels> rows;
    std::optional<double> busyShare;  // For a device's stream: as a share of the device's span.
  };
  struct GroupEntry {
    std::vector<TrackId> tracks;
    std::vector<size_t> series;
    std::optional<double> busyShare;  // For a device: from its first work to its last.
  };
  using ClassTimes = std::array<float, kOpClasses.size()>;

  static constexpr size_t kMapBins = 2048;

  explicit TimelineIndex(const Profile& profile);

  std::vector<TrackEntry> tracks;
  std::vector<GroupEntry> groups;
  std::vector<PlottedSeries> series;
  // The self time of the leading section's ops in equal parts of the profile, as shares of a busy part.
  std::vector<ClassTimes> map;
  std::vector<double> medianNs;  // Of the calls of each op, by Profile::identityOf.
  Ticks longestStep = 0;         // Of the steps' ranges,
  Ticks longestElapsed = 0;      // and of their elapsed times.
  std::vector<Throttling> throttling;
  LaunchedWork launched;
};

// Narrow slices that fall on one spot of a row.
struct Crowd {
  SliceId longest = kNoSlice;  // Or, in a huge crowd, among the longest.
  size_t count = 0;
  double busyShare = 0;
};

Crowd crowdWithin(const Profile& profile, SliceRange row, const RowLevels& levels, TimeRange range);

}  // namespace opscope
