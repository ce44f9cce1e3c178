#include "views/pages/timeline/overlays.h"

#include <QPainterPath>
#include <algorithm>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

// Lines down the plot at both ends of a range, and its length on the ruler.
class Bracket {
 public:
  Bracket(const TimelineFrame& frame, TimeRange range, const QString& prefix)
      : frame_(frame),
        ruler_(frame.geometry.ruler),
        left_(std::round(frame.xOf(range.begin))),
        right_(std::round(frame.xOf(range.end))),
        text_(prefix + qt(formatDuration(frame.profile().clock.toNs(range.length())))),
        span_(QPointF(std::max(left_, ruler_.left()), ruler_.top()),
              QPointF(std::min(right_, ruler_.right()), ruler_.bottom() - 1)),
        tag_(0, ruler_.top() + 3, widthOf(text_, font_) + 12, ruler_.height() - 7) {
    tag_.moveLeft(std::round(
        std::max(ruler_.left(), std::min(span_.center().x() - (tag_.width() / 2), ruler_.right() - tag_.width()))));
  }

  QRectF rect() const { return right_ < ruler_.left() || left_ > ruler_.right() ? QRectF() : span_ | tag_; }

  // To the nearest free place on the ruler, or else off it.
  void avoid(std::span<const Bracket> others) {
    const auto isFree = [&](const QRectF& tag) {
      return tag.left() >= ruler_.left() && tag.right() <= ruler_.right() &&
             std::ranges::none_of(
                 others, [&](const Bracket& other) { return !other.rect().isNull() && other.tag_.intersects(tag); });
    };
    if (others.empty() || rect().isNull() || isFree(tag_)) return;
    QRectF best;
    for (const Bracket& other : others) {
      for (const double left : {other.tag_.right() + 2, other.tag_.left() - tag_.width() - 2}) {
        const QRectF tag(QPointF(left, tag_.top()), tag_.size());
        if (isFree(tag) && (best.isNull() || std::abs(left - tag_.left()) < std::abs(best.left() - tag_.left())))
          best = tag;
      }
    }
    tag_ = best;
  }

  void paint(QPainter& painter, const QColor& colour) const {
    if (rect().isNull()) return;
    painter.save();
    painter.setClipRect(frame_.geometry.ruler | frame_.geometry.plot, Qt::IntersectClip);
    painter.fillRect(span_, frame_.theme.canvas);
    for (const double x : {left_, right_})
      drawVerticalRule(painter, x, ruler_.top() + 3, frame_.geometry.plot.bottom() + 1, colour);
    drawHorizontalRule(painter, left_, right_, ruler_.center().y() - 1, colour);
    painter.restore();
  }

  void paintTag(QPainter& painter, const QColor& colour) const {
    if (rect().isNull() || tag_.isNull()) return;
    fillRounded(painter, tag_, colour, 4);
    drawLine(painter, tag_, text_, {font_, frame_.theme.canvas, Qt::AlignHCenter});
  }

 private:
  const TimelineFrame& frame_;
  QFont font_ = textFont(text_size::kAxis, QFont::Medium);
  QRectF ruler_;
  double left_;
  double right_;
  QString text_;
  QRectF span_;
  QRectF tag_;
};

std::vector<Bracket> bracketsOf(const TimelineFrame& frame, std::span<const Mark> marks) {
  std::vector<Bracket> brackets;
  brackets.reserve(marks.size());
  int kept = 0;
  for (const Mark& mark : marks) {
    Bracket bracket(frame, mark.range, mark.kept ? QString("%1 · ").arg(++kept) : QString());
    bracket.avoid(brackets);
    brackets.push_back(bracket);
  }
  return brackets;
}

}  // namespace

QRectF rectOf(const TimelineFrame& frame, const Lanes& lanes, int scroll, SliceId slice) {
  const Profile& profile = frame.profile();
  const TrackId track = profile.trackOf(slice);
  Lane lane{Lane::Kind::Track, track, frame.pinnedHeight};
  const auto shown = std::ranges::find_if(frame.lanes, [&](const Lane& one) { return one.is(lane); });
  if (shown != frame.lanes.end()) {
    lane = *shown;
  } else if (const auto scrolling = lanes.findScrolling(Lane::Kind::Track, track)) {
    lane = *scrolling;
    lane.top += frame.pinnedHeight - scroll;
  }
  auto [top, bottom] =
      TimelineFrame::rowBand(lane, lane.stack != nullptr ? lane.stack->rowOf(slice) : profile.rowOf(slice),
                             lane.kind == Lane::Kind::Track ? lane.rowsIn(profile).size() : 1);
  if (lane.kind == Lane::Kind::Group) std::tie(top, bottom) = std::pair(lane.top + 6, lane.bottom() - 6);
  const double left = std::round(frame.xOf(profile.slices.start[slice]));
  return {left, frame.geometry.plot.top() + top, std::max(std::round(frame.xOf(profile.slices.end(slice))) - left, 1.0),
          bottom - top};
}

void paintArea(QPainter& painter, const TimelineFrame& frame, const Area& area) {
  const QRectF plot = frame.geometry.plot;
  const auto inArea = [&](TrackId track) { return std::ranges::binary_search(area.tracks, track); };
  for (const Lane& lane : frame.lanes) {
    const bool covered = area.tracks.empty() || (lane.kind == Lane::Kind::Track && inArea(lane.index)) ||
                         (lane.kind == Lane::Kind::Group &&
                          std::ranges::all_of(frame.document.index().groups[lane.index].tracks, inArea));
    const QRectF band(QPointF(std::round(frame.xOf(area.range.begin)), plot.top() + frame.visibleTopOf(lane)),
                      QPointF(std::round(frame.xOf(area.range.end)), plot.top() + lane.bottom()));
    if (covered) painter.fillRect(band & plot, translucent(frame.theme.accent, 0.14));
  }
  const Bracket bracket(frame, area.range, {});
  bracket.paint(painter, frame.theme.accent);
  bracket.paintTag(painter, frame.theme.accent);
}

void paintOutside(QPainter& painter, const TimelineFrame& frame, TimeRange range) {
  const QRectF plot = frame.geometry.plot;
  const auto xOf = [&](Ticks time) { return std::round(std::clamp(frame.xOf(time), plot.left(), plot.right())); };
  const QColor veil = translucent(frame.theme.panel, 0.6);
  painter.fillRect(QRectF(plot.topLeft(), QPointF(xOf(range.begin), plot.bottom())), veil);
  painter.fillRect(QRectF(QPointF(xOf(range.end), plot.top()), plot.bottomRight()), veil);
}

std::vector<QRectF> rectsOf(const TimelineFrame& frame, std::span<const Mark> marks) {
  std::vector<QRectF> rects;
  std::ranges::transform(bracketsOf(frame, marks), std::back_inserter(rects), &Bracket::rect);
  return rects;
}

void paintMarks(QPainter& painter, const TimelineFrame& frame, std::span<const Mark> marks) {
  const std::vector<Bracket> brackets = bracketsOf(frame, marks);
  for (const auto paint : {&Bracket::paint, &Bracket::paintTag}) {
    for (size_t index = 0; index < marks.size(); ++index)
      (brackets[index].*paint)(painter, marks[index].kept ? frame.theme.text : frame.theme.muted);
  }
}

void paintArrow(QPainter& painter, const QRectF& from, const QRectF& to, const Theme& theme) {
  const QPointF tip(to.left(), to.center().y());
  const QPointF tail(std::clamp(tip.x() - 24, from.left(), from.right()), from.center().y());
  const double reach = std::clamp((tip.x() - tail.x()) / 2, 28.0, 160.0);
  QPainterPath curve(tail);
  // Along one row it arches, or it would strike through the labels.
  const double arch = tail.y() == tip.y() ? -std::min(std::abs(tip.x() - tail.x()) / 3, 56.0) : 0;
  curve.cubicTo(tail + QPointF(reach, arch), tip + QPointF(-reach, arch), tip - QPointF(5, 0));
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.strokePath(curve, QPen(translucent(theme.canvas, 0.7), 3.5));
  painter.strokePath(curve, QPen(theme.text, 1.25));
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.text);
  painter.drawEllipse(tail, 2.5, 2.5);
  painter.drawPolygon(QPolygonF(QList<QPointF>{tip, tip + QPointF(-7, -4), tip + QPointF(-7, 4)}));
  painter.restore();
}

}  // namespace opscope
