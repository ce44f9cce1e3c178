#include "views/pages/timeline/plot_surface.h"

#include <algorithm>
#include <map>

#include "views/canvas/shapes.h"

namespace opscope {
namespace {

QColor areaColourOf(const Theme& theme) { return mixed(theme.accent, theme.canvas, 0.16); }

// A band's inner scanline, and its first and last.
void writeRuns(const TimelineScene& scene, const TimelineScene::Band& band, std::vector<QRgb>& body,
               std::vector<QRgb>& edge) {
  for (const TimelineScene::Run& run : std::span(scene.runs).subspan(band.firstRun, band.endRun - band.firstRun)) {
    const int right = std::min(run.right, static_cast<int>(body.size()));
    if (run.left >= right) continue;
    std::fill(body.begin() + run.left, body.begin() + right, run.fill);
    std::fill(edge.begin() + run.left, edge.begin() + right, run.edge);
    body[static_cast<size_t>(run.left)] = body[static_cast<size_t>(right - 1)] = run.edge;
  }
}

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
    paintGround(ruler, scene);
    for (const TimelineScene::Band& band : scene.bands) paintBand(band, scene);
    for (const TimelineScene::Curve& curve : scene.curves) paintCurve(curve);
  }

 private:
  QRgb* line(int y) { return reinterpret_cast<QRgb*>(image_.scanLine(top_ + y)) + left_; }

  void copyDown(const std::vector<QRgb>& pixels, int top, int bottom) {
    for (int y = std::max(top, 0); y < std::min(bottom, height_); ++y)
      std::copy_n(pixels.data(), pixels.size(), line(y));
  }

  // Of a band, only the first line, which paintBand() starts from.
  void paintGround(const Ruler& ruler, const TimelineScene& scene) {
    const auto width = static_cast<size_t>(width_);
    std::vector<QRgb> ground(width, frame_.theme.canvas.rgb());
    const std::vector<QRgb> heading(width, frame_.theme.panel.rgb());
    const std::vector<QRgb> rule(width, frame_.theme.faintRule().rgb());
    for (const Ruler::Tick& tick : ruler.ticks) {
      const int x = std::clamp(frame_.device(std::round(tick.x)), 0, width_);
      std::fill(ground.begin() + x, ground.begin() + std::min(x + frame_.device(1), width_), rule[0]);
    }
    int next = 0;
    for (const TimelineScene::Band& band : scene.bands) {
      if (band.firstRun == band.endRun) continue;
      copyDown(ground, next, band.top + 1);
      next = std::max(next, band.bottom);
    }
    copyDown(ground, next, height_);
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
    writeRuns(scene, band, body_, edge_);
    copyDown(body_, top, bottom);
    if (band.edgeAbove) copyDown(edge_, top, top + 1);
    if (band.edgeBelow) copyDown(edge_, bottom - 1, bottom);
  }

  void paintCurve(const TimelineScene::Curve& curve) {
    const QRgb stroke = frame_.theme.accent.rgb();
    const QRgb fill = areaColourOf(frame_.theme).rgb();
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

// The same scanlines as rectangles, gathered by colour.
class Shapes {
 public:
  explicit Shapes(const TimelineFrame& frame) : frame_(frame), width_(frame.device(frame.geometry.plot.width())) {}

  void addBand(const TimelineScene::Band& band, const TimelineScene& scene) {
    std::vector<QRgb> body(static_cast<size_t>(width_));
    std::vector<QRgb> edge = body;
    writeRuns(scene, band, body, edge);
    addLine(body, band.top, band.bottom, bodies_);
    for (size_t x = 0; x < edge.size(); ++x) edge[x] = edge[x] == body[x] ? 0 : edge[x];
    if (band.edgeAbove) addLine(edge, band.top, band.top + 1, edges_);
    if (band.edgeBelow) addLine(edge, band.bottom - 1, band.bottom, edges_);
  }

  void addCurve(const TimelineScene::Curve& curve) {
    const auto clipped = [&](int y) { return std::clamp(y, curve.top, std::max(curve.bottom, curve.top)); };
    for (size_t x = 0, end = 0; x < curve.columns.size(); x = end) {
      while (end < curve.columns.size() && curve.columns[end] == curve.columns[x]) ++end;
      const auto [high, low] = curve.columns[x];
      if (high == low) continue;
      bodies_[areaColourOf(frame_.theme).rgb()].push_back(
          rectOf(x, end, clipped(std::min(high, curve.baseline)), clipped(std::max(low, curve.baseline + 1))));
      edges_[frame_.theme.accent.rgb()].push_back(rectOf(x, end, clipped(high), clipped(low)));
    }
  }

  void paint(QPainter& painter) const {
    for (const ByColour* layer : {&bodies_, &edges_}) {
      for (const auto& [colour, rects] : *layer) fillRects(painter, rects, colour);
    }
  }

 private:
  using ByColour = std::map<QRgb, std::vector<QRectF>>;

  QRectF rectOf(size_t left, size_t right, int top, int bottom) const {
    const QPointF corner = frame_.geometry.plot.topLeft();
    return {corner + (QPointF(static_cast<double>(left), top) / frame_.pixelRatio),
            corner + (QPointF(static_cast<double>(right), bottom) / frame_.pixelRatio)};
  }

  void addLine(const std::vector<QRgb>& pixels, int top, int bottom, ByColour& layer) const {
    for (size_t x = 0, end = 0; x < pixels.size() && top < bottom; x = end) {
      while (end < pixels.size() && pixels[end] == pixels[x]) ++end;
      if (pixels[x] != 0) layer[pixels[x]].push_back(rectOf(x, end, top, bottom));
    }
  }

  const TimelineFrame& frame_;
  int width_;
  ByColour bodies_;
  ByColour edges_;
};

}  // namespace

void rasterisePlot(QImage& image, const TimelineFrame& frame, const TimelineScene& scene, const Ruler& ruler) {
  Raster(image, frame).paint(scene, ruler);
}

void drawPlot(QPainter& painter, const TimelineFrame& frame, const TimelineScene& scene, const Ruler& ruler) {
  const QRectF plot = frame.geometry.plot;
  for (const Ruler::Tick& tick : ruler.ticks)
    drawVerticalRule(painter, plot.left() + tick.x, plot.top(), plot.bottom(), frame.theme.faintRule());
  for (const Lane& lane : frame.lanes) {
    const QRectF band(QPointF(plot.left(), plot.top() + frame.visibleTopOf(lane)),
                      QPointF(plot.right(), plot.top() + lane.bottom()));
    if (lane.kind == Lane::Kind::Group) painter.fillRect(band & plot, frame.theme.panel);
    if (band.bottom() <= plot.bottom())
      drawHorizontalRule(painter, plot.left(), plot.right(), band.bottom() - 1, frame.theme.faintRule());
  }
  Shapes shapes(frame);
  for (const TimelineScene::Band& band : scene.bands) shapes.addBand(band, scene);
  for (const TimelineScene::Curve& curve : scene.curves) shapes.addCurve(curve);
  shapes.paint(painter);
}

}  // namespace opscope
