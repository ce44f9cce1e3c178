#include "views/pages/timeline/hit_test.h"

#include <algorithm>

#include "model/analysis/ops/slice_details.h"
#include "model/analysis/steps/step_wording.h"
#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/pages/timeline/strips.h"
#include "views/pages/timeline/timeline_painter.h"

namespace opscope {
namespace {

Crowd slicesAt(const TimelineFrame& frame, const Lane& lane, QPointF point) {
  constexpr double kReach = 2;  // Pixels by which a narrow slice may be missed.
  const Profile& profile = frame.profile();
  const std::vector<SliceRange>& rows = lane.rowsIn(profile);
  const double depth = (point.y() - frame.geometry.plot.top() - lane.top - Lane::kPadding) / Lane::kRowHeight;
  if (lane.folded || depth < 0 || depth >= static_cast<double>(rows.size())) return {};
  const auto row = static_cast<size_t>(depth);
  const RowLevels& levels =
      lane.stack != nullptr ? lane.stack->levels[row] : frame.document.index().tracks[lane.index].rows[row];
  const auto within = [&](double reach) {
    const Ticks begin = frame.timeAt(point.x() - reach);
    return crowdWithin(lane.stack != nullptr ? lane.stack->drawn : profile, rows[row], levels,
                       {begin, std::max(begin + 1, frame.timeAt(point.x() + 1 + reach))});
  };
  Crowd crowd = within(0);
  if (crowd.count == 0) crowd = within(kReach);
  if (crowd.count > 0 && lane.stack != nullptr) crowd.longest = lane.stack->ids[crowd.longest];
  // One that can be seen by itself is meant by itself.
  if (crowd.count > 1 &&
      frame.scale().xOf(frame.range.begin + profile.slices.length[crowd.longest]) >= RowPicture::kWidePixels)
    crowd.count = 1;
  return crowd;
}

HoverCard sliceCard(const Crowd& crowd, const Document& document) {
  const Profile& profile = document.profile();
  const SliceId slice = crowd.longest;
  const Op& op = profile.opOf(slice);
  const double lengthNs = profile.clock.toNs(profile.slices.length[slice]);
  const QString length = qt(formatDuration(lengthNs));
  if (crowd.count > 1) {
    return {QString("%1 here, %2 busy")
                .arg(qt(countOf(static_cast<int64_t>(crowd.count), "slice")), qt(formatPercent(crowd.busyShare))),
            std::nullopt,
            {QString("Among them %1, %2").arg(labelOf(profile, op.label()), length), "Zoom in to tell them apart"}};
  }
  QStringList kind = {qt(titleOf(op.opClass))};
  if (!op.kernel.empty()) kind << labelOf(profile, op.name);
  if (!op.category.empty()) kind << lineOf(op.category);
  HoverCard card{labelOf(profile, op.label()), op.opClass, {kind.join(" · ")}};
  const QString self = qt(formatDuration(profile.clock.toNs(profile.slices.self[slice])));
  card.lines << (op.kind == OpKind::Instant ? "Instant"
                                            : (op.leaf ? length : QString("%1, self %2").arg(length, self)));
  if (const LaunchedWork::Sum launched = document.index().launched.sumOf(profile, slice); launched.count > 0)
    card.lines << qt(launchedText(profile, launched)) + " (L)";
  if (const double median = document.index().medianNs[profile.identityOf(profile.slices.op[slice])]; median > 0) {
    card.lines << QString("%1× the median call of %2")
                      .arg(qt(formatSignificant(lengthNs / median)), qt(formatDuration(median)));
  }
  if (const std::string& shape = shapeOf(profile, slice); !shape.empty()) card.lines << lineOf(shape);
  return card;
}

HoverCard headerCard(const Lane& lane, const Document& document) {
  HoverCard card{titleOf(lane, document.profile())};
  std::optional<double> busy;
  if (lane.kind == Lane::Kind::Track) {
    card.lines << qt(countOf(static_cast<int64_t>(document.profile().tracks[lane.index].slices.size()), "slice"));
    busy = document.index().tracks[lane.index].busyShare;
  } else if (lane.kind == Lane::Kind::Group) {
    card.lines << qt(countOf(std::ssize(document.index().groups[lane.index].tracks), "track"));
    busy = document.index().groups[lane.index].busyShare;
  }
  if (busy) card.lines << "Busy " + qt(formatPercent(*busy)) + " of the time from the device's first op to its last";
  return card;
}

HoverCard stepCard(const Step& step, const Profile& profile) {
  const auto shown = [&](TimeRange range) { return qt(formatDuration(profile.clock.toNs(range.length()))); };
  QStringList lines = {shown(step.elapsed)};
  if (shown(step.range) != lines[0]) lines[0] += " to its completion; " + shown(step.range) + " on the host";
  if (const std::string origin = stepOriginText(profile); !origin.empty()) lines << lineOf("Steps are " + origin);
  return {lineOf(step.name), std::nullopt, lines << "Click to look at this step alone"};
}

}  // namespace

std::optional<Lane> laneNear(const TimelineFrame& frame, double y) {
  if (frame.lanes.empty()) return std::nullopt;
  const auto lane =
      std::ranges::find_if(frame.lanes, [&](const Lane& one) { return y < frame.geometry.plot.top() + one.bottom(); });
  return lane == frame.lanes.end() ? frame.lanes.back() : *lane;
}

Hit hitTest(const TimelineFrame& frame, QPointF point) {
  Hit hit{.step = stepAt(frame, point)};
  const QRectF lanes = frame.geometry.headers | frame.geometry.plot;
  const std::optional<Lane> lane = laneNear(frame, point.y());
  if (!lanes.contains(point) || !lane || point.y() >= lanes.top() + lane->bottom()) return hit;
  hit.lane = lane;
  hit.onHeader = point.x() < frame.geometry.plot.left();
  if (hit.onHeader) {
    hit.onPin = lane->kind != Lane::Kind::Group && pinRectOf(frame, *lane).adjusted(-4, -4, 4, 4).contains(point);
  } else if (lane->kind == Lane::Kind::Track) {
    hit.slices = slicesAt(frame, *lane, point);
  } else if (lane->kind == Lane::Kind::Series) {
    hit.sample = sampleAt(frame.document.index().series[lane->index].values(true).series, frame.timeAt(point.x()));
  }
  return hit;
}

std::optional<HoverCard> hoverCardFor(const Hit& hit, const Document& document) {
  const Profile& profile = document.profile();
  if (hit.step != nullptr) return stepCard(*hit.step, profile);
  if (!hit.lane) return std::nullopt;
  if (hit.onPin) return HoverCard{hit.lane->pinned ? "Unpin" : "Pin to the top"};
  if (hit.onHeader) return headerCard(*hit.lane, document);
  if (hit.slice() != kNoSlice) return sliceCard(hit.slices, document);
  if (hit.sample == nullptr) return std::nullopt;
  const PlottedSeries& plotted = document.index().series[hit.lane->index];
  return HoverCard{qt(formatSample(plotted.values(true).series, *hit.sample)), std::nullopt, {lineOf(plotted.label)}};
}

}  // namespace opscope
