#pragma once

#include <QRect>
#include <vector>

#include "model/analysis/query/slice_set.h"
#include "views/canvas/theme.h"
#include "views/state/lanes.h"

namespace opscope {

// Where the parts of a timeline lie, in logical pixels.
struct TimelineGeometry {
  TimelineGeometry(const QRect& bounds, bool withMinimap, bool withSteps);

  QRect minimap;  // Each of the three strips spans the plot's width, and may have no height.
  QRect ruler;
  QRect steps;
  QRect headers;
  QRect plot;

  // The part of a strip that is above the headers.
  QRect cornerOf(const QRect& strip) const { return {headers.left(), strip.top(), headers.width(), strip.height()}; }
};

// What one picture of a timeline shows.
struct TimelineFrame {
  static constexpr size_t kMostThinRows = Lane::kRowHeight / 2;  // What fits into a folded lane.

  const Document& document;
  const Theme& theme;
  TimelineGeometry geometry;
  TimeRange range;
  std::vector<Lane> lanes;
  int pinnedHeight = 0;
  const SliceSet* highlight = nullptr;
  double pixelRatio = 1;
  bool interactive = true;
  std::vector<QRectF> covered;  // Parts of the ruler that marks will hide.

  const Profile& profile() const { return document.profile(); }
  PixelScale scale() const { return {range, geometry.plot.width()}; }
  double xOf(Ticks time) const;  // Kept near the plot, however far away the time is.
  Ticks timeAt(double x) const { return scale().timeAt(x - geometry.plot.left()); }
  int device(double logical) const { return qRound(logical * pixelRatio); }
  // Where the part of a lane that is on screen starts, from the top of the plot.
  int visibleTopOf(const Lane& lane) const { return std::max(lane.top, lane.pinned ? 0 : pinnedHeight); }
  // The top and bottom of one of a lane's rows, from the top of the plot.
  static std::pair<double, double> rowBand(const Lane& lane, size_t row, size_t rows);
};

}  // namespace opscope
