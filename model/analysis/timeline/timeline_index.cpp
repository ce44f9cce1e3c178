#include "model/analysis/timeline/timeline_index.h"

#include <algorithm>
#include <numeric>

#include "model/analysis/ops/breakdown.h"
#include "model/base/parallel.h"

namespace opscope {
namespace {

std::vector<TimelineIndex::ClassTimes> mapOf(const Profile& profile) {
  constexpr size_t kBins = TimelineIndex::kMapBins;
  std::vector<std::array<double, kOpClasses.size()>> times(kBins);
  const std::vector<Section> sections = sectionsOf(profile);
  const double binsPerTick = kBins / (static_cast<double>(profile.duration) + 1);
  const SliceColumns& slices = profile.slices;
  for (SliceId slice = 0; !sections.empty() && slice < slices.size(); ++slice) {
    stopIfCancelled(slice);
    const Op& op = profile.opOf(slice);
    if (op.section != sections[0] || slices.self[slice] == 0) continue;
    const double left = static_cast<double>(slices.start[slice]) * binsPerTick;
    const double right = static_cast<double>(slices.end(slice)) * binsPerTick;
    const double density = static_cast<double>(slices.self[slice]) / static_cast<double>(slices.length[slice]);
    for (auto bin = static_cast<size_t>(left); bin < kBins && static_cast<double>(bin) < right; ++bin) {
      const double inside = std::min(right, static_cast<double>(bin + 1)) - std::max(left, static_cast<double>(bin));
      times[bin][static_cast<size_t>(op.opClass)] += inside * density;
    }
  }
  std::vector<double> sums;
  sums.reserve(kBins);
  for (const auto& bin : times) sums.push_back(std::accumulate(bin.begin(), bin.end(), 0.0));
  std::erase(sums, 0);
  std::ranges::sort(sums);
  // Not the very busiest, or one spike would flatten all the rest.
  const double busiest = sums.empty() ? 0 : sums[sums.size() * 95 / 100];
  std::vector<TimelineIndex::ClassTimes> map(kBins);
  for (size_t bin = 0; bin < kBins && busiest > 0; ++bin) {
    std::ranges::transform(times[bin], map[bin].begin(),
                           [&](double time) { return static_cast<float>(time / busiest); });
  }
  return map;
}

std::vector<double> mediansOf(const Profile& profile) {
  EnumSet<Section> sections;
  for (const Section section : kListedSections) sections.insert(section);
  std::vector<double> medians(profile.ops.size());
  for (const OpRow& row : opStatistics(profile, {}, {sections})) {
    if (row.spread) medians[profile.identityOf(row.op)] = row.spread->p50Ns;
  }
  return medians;
}

double busyNsOf(const Profile& profile, const Track& track) {
  std::vector<TimeRange> work;
  for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
    if (profile.opOf(slice).activity != Activity::None) work.push_back(profile.slices.range(slice));
  }
  return profile.clock.toNs(IntervalUnion(std::move(work)).length());
}

}  // namespace

TimelineIndex::TimelineIndex(const Profile& profile) : tracks(profile.tracks.size()), groups(profile.groups.size()) {
  const std::vector<DeviceActivity> devices = deviceActivity(profile);
  const auto indexRows = [&] {
    parallelFor(tracks.size(), [&](size_t track) {
      for (const SliceRange row : profile.tracks[track].rows) tracks[track].rows.emplace_back(profile.slices, row);
    });
  };
  inParallel({[&] { medianNs = mediansOf(profile); }, [&] { map = mapOf(profile); }, indexRows,
              [&] { launched = LaunchedWork(profile); }});
  for (TrackId track = 0; track < tracks.size(); ++track) {
    const GroupId group = profile.tracks[track].group;
    groups[group].tracks.push_back(track);
    if (!profile.tracks[track].sections.contains(Section::DeviceOps)) continue;
    const auto device = std::ranges::find(devices, profile.tracks[track].device, &DeviceActivity::device);
    if (device == devices.end() || device->times.spanNs == 0) continue;
    groups[group].busyShare = device->times.busyShare();
    tracks[track].busyShare = busyNsOf(profile, profile.tracks[track]) / device->times.spanNs;
  }
  series = plottedSeriesOf(profile);
  throttling = throttlingOf(profile, devices, profile.range());
  for (size_t index = 0; index < series.size(); ++index) groups[profile.series[index].group].series.push_back(index);
  for (const Step& step : profile.steps) {
    longestStep = std::max(longestStep, step.range.length());
    longestElapsed = std::max(longestElapsed, step.elapsed.length());
  }
}

Crowd crowdWithin(const Profile& profile, SliceRange row, const RowLevels& levels, TimeRange range) {
  constexpr size_t kMostVisited = 4096;
  const SliceRange inside = profile.slicesWithin(row, range);
  Crowd crowd{.count = inside.size()};
  const size_t stride = (inside.size() / kMostVisited) + 1;
  Ticks longest = -1;
  for (size_t slice = inside.begin; slice < inside.end; slice += stride) {
    const Ticks length = profile.slices.range(static_cast<SliceId>(slice)).clippedTo(range).length();
    if (length > longest) crowd.longest = static_cast<SliceId>(slice);
    longest = std::max(longest, length);
  }
  RowPicture picture;
  picture.reset(1);
  const PixelScale onePixel{range, 1};
  levels.draw(profile.slices, onePixel, picture);
  crowd.busyShare = picture.pixels[0].busy;
  for (const SliceId slice : picture.wide) {
    crowd.busyShare +=
        static_cast<double>(profile.slices.range(slice).clippedTo(range).length()) * onePixel.pixelsPerTick();
  }
  crowd.busyShare = std::min(crowd.busyShare, 1.0);
  return crowd;
}

}  // namespace opscope
