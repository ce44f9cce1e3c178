#include "views/pages/timeline/frame.h"

#include <algorithm>

namespace opscope {

TimelineGeometry::TimelineGeometry(const QRect& bounds, bool withMinimap, bool withSteps) {
  const int headerWidth = std::clamp(bounds.width() / 5, 96, 208);
  int top = bounds.top();
  const auto strip = [&](int height) {
    top += height;
    return QRect(bounds.left() + headerWidth, top - height, std::max(bounds.width() - headerWidth, 1), height);
  };
  minimap = strip(withMinimap ? 44 : 0);
  ruler = strip(24);
  steps = strip(withSteps ? 24 : 0);
  plot = strip(std::max(bounds.bottom() + 1 - top, 1));
  headers = {bounds.left(), plot.top(), headerWidth, plot.height()};
}

double TimelineFrame::xOf(Ticks time) const {
  constexpr double kFarAway = 20'000;
  return geometry.plot.left() + std::clamp(scale().xOf(time), -kFarAway, geometry.plot.width() + kFarAway);
}

std::pair<double, double> TimelineFrame::rowBand(const Lane& lane, size_t row, size_t rows) {
  if (!lane.folded) {
    const double top = lane.top + Lane::kPadding + (static_cast<double>(row) * Lane::kRowHeight);
    return {top, top + Lane::kRowHeight - 1};
  }
  const auto shown = static_cast<int>(std::clamp<size_t>(rows, 1, kMostThinRows));
  const int pitch = std::min(Lane::kRowHeight / shown, 6);
  const int top =
      lane.top + ((lane.height - (pitch * shown)) / 2) + (pitch * static_cast<int>(std::min<size_t>(row, shown - 1)));
  return {top, top + (pitch > 2 ? pitch - 1 : pitch)};
}

}  // namespace opscope
