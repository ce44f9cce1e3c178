#include "views/timeline/timeline_painter.h"

#include <algorithm>

#include "views/canvas/icons.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/metrics/series_painter.h"
#include "views/timeline/strips.h"

namespace opscope {
namespace {

// Writes the plot straight into the image: each band is built as one scanline and copied down its height.
class Raster {
 public:
  Raster(QImage& image, const TimelineFrame& frame)
      : image_(image),
        frame_(frame),
        left_(frame.device(frame.geometry.plot.left())),
        top_(frame.device(frame.geometry.plot.top())),
        width_(std::min(frame.device(frame.geometry.plot.width()), image.width() - left_)),
        height_(std::min(frame.device(frame.geometry.plot.height()), image.height() - top_)) {}

  void paint(const TimelineScene& scene, const Ruler& ruler) {
    if (width_ <= 0) return;
    paintGround(ruler);
    for (const TimelineScene::Band& band : scene.bands) paintBand(band, scene);
    for (const TimelineScene::Curve& curve : scene.curves) paintCurve(curve);
  }

 private:
  QRgb* line(int y) { return reinterpret_cast<QRgb*>(image_.scanLine(top_ + y)) + left_; }

  void copyDown(const std::vector<QRgb>& pixels, int top, int bottom) {
    for (int y = std::max(top, 0); y < std::min(bottom, height_); ++y) std::ranges::copy(pixels, line(y));
  }

  void paintGround(const Ruler& ruler) {
    const auto width = static_cast<size_t>(width_);
    std::vector<QRgb> ground(width, frame_.theme.canvas.rgb());
    const std::vector<QRgb> heading(width, frame_.theme.panel.rgb());
    const std::vector<QRgb> rule(width, frame_.theme.faintRule().rgb());
    for (const Ruler::Tick& tick : ruler.ticks) {
      const int x = std::clamp(frame_.device(std::round(tick.x)), 0, width_);
      std::fill(ground.begin() + x, ground.begin() + std::min(x + frame_.device(1), width_), rule[0]);
    }
    copyDown(ground, 0, height_);
    for (const Lane& lane : frame_.lanes) {
      const int top = frame_.device(frame_.visibleTopOf(lane));
      if (lane.kind == Lane::Kind::Group) copyDown(heading, top, frame_.device(lane.bottom()));
      copyDown(rule, std::max(top, frame_.device(lane.bottom() - 1)), frame_.device(lane.bottom()));
    }
  }

  void paintBand(const TimelineScene::Band& band, const TimelineScene& scene) {
    const int top = std::max(band.top, 0);
    const int bottom = std::min(band.bottom, height_);
    if (top >= bottom || band.firstRun == band.endRun) return;
    body_.assign(line(top), line(top) + width_);
    edge_ = body_;
    for (const TimelineScene::Run& run : std::span(scene.runs).subspan(band.firstRun, band.endRun - band.firstRun)) {
      const int right = std::min(run.right, width_);
      if (run.left >= right) continue;
      std::fill(body_.begin() + run.left, body_.begin() + right, run.fill);
      std::fill(edge_.begin() + run.left, edge_.begin() + right, run.edge);
      body_[static_cast<size_t>(run.left)] = body_[static_cast<size_t>(right - 1)] = run.edge;
    }
    copyDown(body_, top, bottom);
    if (band.edgeAbove) copyDown(edge_, top, top + 1);
    if (band.edgeBelow) copyDown(edge_, bottom - 1, bottom);
  }

  void paintCurve(const TimelineScene::Curve& curve) {
    const QRgb stroke = frame_.theme.accent.rgb();
    const QRgb fill = mixed(frame_.theme.accent, frame_.theme.canvas, 0.16).rgb();
    const size_t width = std::min(curve.columns.size(), static_cast<size_t>(width_));
    for (int y = std::max(curve.top, 0); y < std::min(curve.bottom, height_); ++y) {
      QRgb* pixels = line(y);
      for (size_t x = 0; x < width; ++x) {
        const auto [high, low] = curve.columns[x];
        if (y >= high && y < low) {
          pixels[x] = stroke;
        } else if (high != low && (y < high ? y >= curve.baseline : y <= curve.baseline)) {
          pixels[x] = fill;
        }
      }
    }
  }

  QImage& image_;
  const TimelineFrame& frame_;
  int left_;
  int top_;
  int width_;
  int height_;
  std::vector<QRgb> body_;
  std::vector<QRgb> edge_;
};

QString busyNoteOf(const Lane& lane, const TimelineIndex& index) {
  if (lane.kind == Lane::Kind::Series) return {};
  const auto& busy =
      lane.kind == Lane::Kind::Group ? index.groups[lane.index].busyShare : index.tracks[lane.index].busyShare;
  if (!busy) return {};
  return *busy > 0 && *busy < 0.005 ? "<1%" : QString("%1%").arg(qRound(*busy * 100));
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

void paintHeader(QPainter& painter, const TimelineFrame& frame, const Lane& lane) {
  const Theme& theme = frame.theme;
  const bool isGroup = lane.kind == Lane::Kind::Group;
  const QRectF shown = headerRectOf(frame, lane);
  painter.setClipRect(shown.toRect() & frame.geometry.headers);
  if (isGroup) painter.fillRect(shown, theme.panel);
  drawHorizontalRule(painter, shown.left(), shown.right(), shown.bottom() - 1, theme.faintRule());

  QRectF line = titleLineOf(frame, lane).adjusted(isGroup ? 4 : 12, 0, -8, 0);
  if (lane.foldable) {
    const QRectF chevron(line.left(), line.center().y() - (kIconSize / 2.0), kIconSize, kIconSize);
    paintIcon(painter, chevron, lane.folded ? "chevron-right" : "chevron-down", theme.muted);
  }
  line.setLeft(line.left() + kIconSize + 2);
  static const QFont kNoteFont = textFont(text_size::kAxis);
  static const QFont kTrackFont = textFont(text_size::kTable);
  static const QFont kGroupFont = textFont(text_size::kTable, QFont::DemiBold);
  if (lane.pinned) {
    paintIcon(painter, pinRectOf(frame, lane), "pin", theme.accent);
    line.setRight(line.right() - kIconSize - 4);
  } else if (const QString note = busyNoteOf(lane, frame.document.index()); !note.isEmpty()) {
    line.setRight(line.right() - drawLine(painter, line, note, {kNoteFont, theme.muted, Qt::AlignRight}) - 6);
  }
  // Threads of a pool differ only at the end of their names.
  drawLine(painter, line, titleOf(lane, frame.profile()),
           {isGroup ? kGroupFont : kTrackFont, theme.text, Qt::AlignLeft, Qt::ElideMiddle});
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
  const Theme& theme = frame.theme;
  const TimelineGeometry& geometry = frame.geometry;
  const Ruler ruler = rulerFor(frame.scale(), frame.profile().clock);
  TimelineScene scene = layOutTimeline(frame);
  Raster(image, frame).paint(scene, ruler);

  QPainter painter(&image);
  const QRect above(QPoint(geometry.headers.left(), geometry.minimap.top()), geometry.plot.topRight() - QPoint(0, 1));
  painter.fillRect(above, theme.canvas);
  painter.fillRect(geometry.headers, theme.canvas);
  if (geometry.minimap.height() > 0) paintMinimap(painter, frame);
  paintRuler(painter, frame, ruler);
  if (geometry.steps.height() > 0) paintSteps(painter, frame);
  for (const QRect& strip : {geometry.minimap, geometry.ruler, geometry.steps}) {
    if (strip.height() > 0) drawHorizontalRule(painter, above.left(), above.right() + 1, strip.bottom(), theme.rule);
  }
  for (const Lane& lane : frame.lanes) paintHeader(painter, frame, lane);
  paintLabels(painter, frame, scene);
  painter.setClipping(false);
  paintThrottling(painter, frame);
  drawVerticalRule(painter, geometry.headers.right(), above.top(), geometry.plot.bottom() + 1, theme.rule);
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
                 [&] { return labelOf(frame.profile().ops[label.op].label()); });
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
