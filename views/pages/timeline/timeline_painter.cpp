#include "views/pages/timeline/timeline_painter.h"

#include <QtMath>
#include <algorithm>

#include "views/canvas/icons.h"
#include "views/canvas/series_painter.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/pages/timeline/plot_surface.h"
#include "views/pages/timeline/strips.h"

namespace opscope {
namespace {

QString busyNoteOf(const Lane& lane, const TimelineIndex& index) {
  if (lane.kind == Lane::Kind::Series) return {};
  const auto& busy =
      lane.kind == Lane::Kind::Group ? index.groups[lane.index].busyShare : index.tracks[lane.index].busyShare;
  if (!busy) return {};
  constexpr double kRoundsToOnePercent = 0.005;
  return *busy > 0 && *busy < kRoundsToOnePercent ? "<1%" : QString("%1%").arg(qRound(*busy * 100));
}

// What of a lane is on screen, across the headers.
QRectF headerRectOf(const TimelineFrame& frame, const Lane& lane) {
  const QRect headers = frame.geometry.headers;
  return QRect(headers.left(), headers.top() + frame.visibleTopOf(lane), headers.width(),
               lane.bottom() - frame.visibleTopOf(lane));
}

// A tall lane's name stays in view while the lane scrolls.
QRectF titleLineOf(const TimelineFrame& frame, const Lane& lane) {
  const QRectF shown = headerRectOf(frame, lane);
  const double height = lane.kind == Lane::Kind::Group ? lane.height : Lane::kOneRowHeight;
  const double needed = lane.kind == Lane::Kind::Series ? lane.height : height;
  return {shown.left(), std::min(shown.top(), shown.bottom() - needed), shown.width(), height};
}

const QFont& groupFont() {
  static const QFont kFont = textFont(text_size::kTable, QFont::DemiBold);
  return kFont;
}

// How far a group's header reaches into the plot so that its name is whole. It does so only where its row is empty.
int overhangOf(const TimelineFrame& frame, const Lane& lane) {
  const TimelineIndex& index = frame.document.index();
  if (lane.kind != Lane::Kind::Group || lane.folded ||
      std::ranges::count(index.throttling, lane.index, &Throttling::group) > 0)
    return 0;
  constexpr int kMargins = 13;
  constexpr int kNoteWidth = 36;
  const int needed = qCeil(widthOf(titleOf(lane, frame.profile()), groupFont())) + kMargins +
                     (frame.interactive ? kIconSize + 2 : 0) + (index.groups[lane.index].busyShare ? kNoteWidth : 0);
  return std::clamp(needed - frame.geometry.headers.width(), 0, frame.geometry.plot.width());
}

void paintHeader(QPainter& painter, const TimelineFrame& frame, const Lane& lane) {
  const Theme& theme = frame.theme;
  const bool isGroup = lane.kind == Lane::Kind::Group;
  const int overhang = overhangOf(frame, lane);
  const QRectF shown = headerRectOf(frame, lane).adjusted(0, 0, overhang, 0);
  // Without an overhang, the rule beside the plot stays.
  painter.setClipRect(shown.toRect() & frame.geometry.headers.adjusted(0, 0, overhang > 0 ? overhang : -1, 0));
  if (isGroup) painter.fillRect(shown, theme.panel);
  drawHorizontalRule(painter, shown.left(), shown.right(), shown.bottom() - 1, theme.faintRule());

  QRectF line = titleLineOf(frame, lane).adjusted(isGroup ? 4 : 12, 0, overhang - 8, 0);
  if (lane.foldable && frame.interactive) {
    const QRectF chevron(line.left(), line.center().y() - (kIconSize / 2.0), kIconSize, kIconSize);
    paintIcon(painter, chevron, lane.folded ? "chevron-right" : "chevron-down", theme.muted);
  }
  if (frame.interactive) line.setLeft(line.left() + kIconSize + 2);
  static const QFont kNoteFont = textFont(text_size::kAxis);
  static const QFont kTrackFont = textFont(text_size::kTable);
  constexpr double kLeastWidthWithNote = 100;  // Below it, the name matters more.
  if (lane.pinned && frame.interactive) {
    paintIcon(painter, pinRectOf(frame, lane), "pin", theme.accent);
    line.setRight(line.right() - kIconSize - 4);
  } else if (const QString note = busyNoteOf(lane, frame.document.index());
             !note.isEmpty() && line.width() > kLeastWidthWithNote) {
    line.setRight(line.right() - drawLine(painter, line, note, {kNoteFont, theme.muted, Qt::AlignRight}) - 6);
  }
  // Threads of a pool differ only at the end of their names.
  drawLine(painter, line, titleOf(lane, frame.profile()),
           {isGroup ? groupFont() : kTrackFont, theme.text, Qt::AlignLeft, Qt::ElideMiddle});
  if (lane.kind != Lane::Kind::Series) return;
  const PlottedSeries& plotted = frame.document.index().series[lane.index];
  if (!plotted.series().codes.empty()) return;
  const auto [series, levels] = plotted.values(true);
  drawLine(painter, line.translated(0, 17), "peak " + qt(formatValue(levels.extremes().high, series.unit)),
           {kNoteFont, theme.muted});
}

void paintThrottling(QPainter& painter, const TimelineFrame& frame) {
  const Profile& profile = frame.profile();
  const QRectF plot = frame.geometry.plot;
  for (const Throttling& throttling : frame.document.index().throttling) {
    for (const Lane& lane : frame.lanes) {
      const bool isGroup = lane.kind == Lane::Kind::Group;
      const GroupId group = isGroup ? lane.index
                                    : (lane.kind == Lane::Kind::Track ? profile.tracks[lane.index].group
                                                                      : profile.series[lane.index].group);
      const QRectF band = plot & QRectF(QPointF(plot.left(), plot.top() + frame.visibleTopOf(lane)),
                                        QPointF(plot.right(), plot.top() + lane.bottom()));
      if (group != throttling.group || lane.bottom() <= frame.visibleTopOf(lane)) continue;
      SeriesPainter(painter, band, frame.range, frame.theme)
          .band(throttling.times, frame.theme.throttleTint(), isGroup ? "throttled" : "");
    }
  }
}

}  // namespace

void TimelinePainter::paint(QImage& image, const TimelineFrame& frame) {
  const Ruler ruler = rulerFor(frame.scale(), frame.profile().clock);
  TimelineScene scene = layOutTimeline(frame);
  rasterisePlot(image, frame, scene, ruler);
  QPainter painter(&image);
  paintAroundPlot(painter, frame, scene, ruler);
}

void TimelinePainter::paint(QPainter& painter, TimelineFrame frame) {
  constexpr size_t kMostRuns = 100'000;  // Keeps a vector file small.
  constexpr double kCoarsestRatio = 0.2;
  const Ruler ruler = rulerFor(frame.scale(), frame.profile().clock);
  TimelineScene scene = layOutTimeline(frame);
  while (!isRaster(painter) && scene.runs.size() > kMostRuns && frame.pixelRatio > kCoarsestRatio) {
    frame.pixelRatio /= 2;
    scene = layOutTimeline(frame);
  }
  drawPlot(painter, frame, scene, ruler);
  paintAroundPlot(painter, frame, scene, ruler);
}

void TimelinePainter::paintAroundPlot(QPainter& painter, const TimelineFrame& frame, TimelineScene& scene,
                                      const Ruler& ruler) {
  const Theme& theme = frame.theme;
  const TimelineGeometry& geometry = frame.geometry;
  const QRect above(QPoint(geometry.headers.left(), geometry.minimap.top()), geometry.plot.topRight() - QPoint(0, 1));
  painter.fillRect(above, theme.canvas);
  painter.fillRect(geometry.headers, theme.canvas);
  if (geometry.minimap.height() > 0) paintMinimap(painter, frame, map_);
  paintRuler(painter, frame, ruler);
  if (geometry.steps.height() > 0) paintSteps(painter, frame);
  for (const QRect& strip : {geometry.minimap, geometry.ruler, geometry.steps}) {
    if (strip.height() > 0) drawHorizontalRule(painter, above.left(), above.right() + 1, strip.bottom(), theme.rule);
  }
  drawVerticalRule(painter, geometry.headers.right(), above.top(), geometry.plot.bottom() + 1, theme.rule);
  for (const Lane& lane : frame.lanes) paintHeader(painter, frame, lane);
  paintLabels(painter, frame, scene);
  painter.setClipping(false);
  paintThrottling(painter, frame);
  if (frame.pinnedHeight > 0) {
    drawHorizontalRule(painter, above.left(), above.right() + 1, geometry.plot.top() + frame.pinnedHeight - 1,
                       theme.muted);
  }
}

void TimelinePainter::paintLabels(QPainter& painter, const TimelineFrame& frame, TimelineScene& scene) {
  const QRect plot = frame.geometry.plot;
  painter.setClipRect(plot);
  for (const QRectF& hatch : scene.hatches) {
    painter.fillRect(hatch.translated(plot.topLeft()), QBrush(translucent(frame.theme.muted, 0.35), Qt::BDiagPattern));
  }
  if (!std::exchange(knowsRivals_, true)) {
    constexpr size_t kMostRivals = 5000;
    QStringList names;
    for (const Op& op : std::span(frame.profile().ops).first(std::min(frame.profile().ops.size(), kMostRivals)))
      names << labelOf(frame.profile(), op.label());
    labels_.setRivals(names);
  }
  // Changing the pen costs more than drawing a label.
  std::ranges::sort(scene.labels, {},
                    [](const TimelineScene::Label& label) { return std::pair(label.pinned, label.ink); });
  painter.setFont(labels_.font());
  const TimelineScene::Label* last = nullptr;
  for (const TimelineScene::Label& label : scene.labels) {
    if (last == nullptr || label.pinned != last->pinned)
      painter.setClipRect(plot.adjusted(0, label.pinned ? 0 : frame.pinnedHeight, 0, 0));
    if (last == nullptr || label.ink != last->ink) painter.setPen(QColor(label.ink));
    labels_.draw(painter, label.rect.translated(plot.topLeft()), label.op,
                 [&] { return labelOf(frame.profile(), frame.profile().ops[label.op].label()); });
    last = &label;
  }
}

QString titleOf(const Lane& lane, const Profile& profile) {
  if (lane.kind == Lane::Kind::Group) return lineOf(profile.groups[lane.index].name);
  if (lane.kind == Lane::Kind::Series) return lineOf(profile.series[lane.index].name);
  const Track& track = profile.tracks[lane.index];
  return lane.pinned ? lineOf(profile.groups[track.group].name) + " · " + lineOf(track.name) : lineOf(track.name);
}

QRectF pinRectOf(const TimelineFrame& frame, const Lane& lane) {
  const QRectF line = titleLineOf(frame, lane);
  return {line.right() - kIconSize - 8, line.center().y() - (kIconSize / 2.0), kIconSize, kIconSize};
}

}  // namespace opscope
