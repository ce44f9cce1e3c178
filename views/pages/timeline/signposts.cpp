#include "views/pages/timeline/signposts.h"

#include <map>

#include "model/text/names.h"
#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr double kHeight = 20;
constexpr double kPadding = 6;

QFont signFont() { return textFont(text_size::kAxis, QFont::Medium); }

// Null for what is on screen.
QChar directionOf(const QRectF& rect, const QRectF& plot) {
  if (rect.right() < plot.left()) return u'←';
  if (rect.left() > plot.right()) return u'→';
  if (rect.bottom() <= plot.top()) return u'↑';
  return rect.top() >= plot.bottom() ? u'↓' : QChar();
}

QString describe(const Profile& profile, SliceId selection, const FlowEnd& end) {
  constexpr size_t kLongestName = 32;
  const Ticks later = profile.slices.start[end.slice] - profile.slices.start[selection];
  return QString("%1 %2 on %3, %4 %5")
      .arg(end.isSource ? "from" : "to",
           lineOf(truncated(profile.shortNameOf(profile.opOf(end.slice).label()), kLongestName)),
           lineOf(truncated(profile.tracks[profile.trackOf(end.slice)].name, kLongestName)),
           qt(formatDuration(profile.clock.toNs(std::abs(later)))), later < 0 ? "earlier" : "later");
}

}  // namespace

std::vector<Signpost> signpostsFor(const TimelineFrame& frame, SliceId selection, std::span<const FlowEnd> ends) {
  const QRectF plot = frame.geometry.plot;
  std::map<QChar, std::vector<FlowEnd>> byDirection;
  for (const FlowEnd& end : ends) {
    if (const QChar direction = directionOf(end.rect, plot); !direction.isNull()) byDirection[direction].push_back(end);
  }
  const QRectF room = plot.adjusted(4, 4, -4, -4);
  std::vector<Signpost> signposts;
  for (const auto& [direction, own] : byDirection) {
    QString text = direction + (' ' + describe(frame.profile(), selection, own[0]));
    if (own.size() > 1) text += QString(", and %1 more").arg(own.size() - 1);
    QRectF rect(0, 0, std::min(widthOf(text, signFont()) + (2 * kPadding), room.width()), kHeight);
    rect.moveTo(std::max(std::min(own[0].rect.left(), room.right() - rect.width()), room.left()),
                std::max(std::min(own[0].rect.top(), room.bottom() - kHeight), room.top()));
    const double away = rect.center().y() < plot.center().y() ? kHeight + 2 : -kHeight - 2;
    while (std::ranges::any_of(signposts, [&](const Signpost& other) { return other.rect.intersects(rect); }))
      rect.translate(0, away);
    signposts.push_back({rect, text});
  }
  return signposts;
}

void paintSignposts(QPainter& painter, const TimelineFrame& frame, std::span<const Signpost> signposts) {
  for (const auto& [rect, text] : signposts) {
    drawCard(painter, rect, frame.theme.canvas, frame.theme.text);
    drawLine(painter, rect.adjusted(kPadding, 0, 1 - kPadding, 0), text, {signFont(), frame.theme.text});
  }
}

}  // namespace opscope
