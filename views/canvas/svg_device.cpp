#include "views/canvas/svg_device.h"

#include <fmt/format.h>

#include <QPaintEngine>
#include <QPainterPath>
#include <cmath>

#include "model/tables/text_table.h"

namespace opscope {
namespace {

constexpr int kDotsPerInch = 96;

double rounded(double value) { return (std::round(value * 100) / 100) + 0.0; }

std::string paintOf(std::string_view property, const QColor& colour) {
  std::string text = fmt::format(R"( {}="{}")", property, colour.name().toStdString());
  if (colour.alpha() < 255) text += fmt::format(R"( {}-opacity="{}")", property, rounded(colour.alphaF()));
  return text;
}

std::string dataOf(const QPainterPath& path) {
  std::string data;
  const auto out = std::back_inserter(data);
  QPointF at;
  QPointF start;
  for (int index = 0; index < path.elementCount(); ++index) {
    const QPainterPath::Element element = path.elementAt(index);
    const QPointF to(rounded(element.x), rounded(element.y));
    const bool lastOfPart = index + 1 == path.elementCount() || path.elementAt(index + 1).isMoveTo();
    if (element.isMoveTo()) start = to;
    if (!element.isLineTo()) {
      fmt::format_to(out, "{}{} {}", element.isMoveTo() ? 'M' : (element.isCurveTo() ? 'C' : ' '), to.x(), to.y());
    } else if (lastOfPart && to == start) {
      data += 'z';
    } else if (to.x() == at.x() || to.y() == at.y()) {
      fmt::format_to(out, "{}{}", to.x() == at.x() ? 'v' : 'h', rounded(to.x() - at.x() + to.y() - at.y()));
    } else {
      fmt::format_to(out, "L{} {}", to.x(), to.y());
    }
    at = to;
  }
  return data;
}

}  // namespace

class SvgDevice::Engine final : public QPaintEngine {
 public:
  explicit Engine(std::string idPrefix) : QPaintEngine(AllFeatures), idPrefix_(std::move(idPrefix)) {}

  const std::string& elements() const { return out_; }

  Type type() const override { return User; }
  bool begin(QPaintDevice* /*device*/) override { return true; }
  bool end() override {
    clipTo(std::nullopt);
    return true;
  }
  void updateState(const QPaintEngineState& /*state*/) override {}
  void drawPixmap(const QRectF& /*target*/, const QPixmap& /*pixmap*/, const QRectF& /*source*/) override {}
  void drawPath(const QPainterPath& path) override { addPath(path, state->brush()); }

  using QPaintEngine::drawPolygon;
  void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
    QPainterPath path;
    path.addPolygon(QList<QPointF>(points, points + count));
    if (mode != PolylineMode) path.closeSubpath();
    addPath(path, mode == PolylineMode ? QBrush() : state->brush());
  }

  // textLength keeps the layout for a reader who lacks the font.
  void drawTextItem(const QPointF& baseline, const QTextItem& item) override {
    const QFont font = item.font();
    const QPointF at = state->transform().map(baseline);
    const double size = font.pixelSize();
    if (item.text().trimmed().isEmpty() || !admits({at.x(), at.y() - (size * 0.8), item.width(), size})) return;
    const bool mono = font.styleHint() == QFont::Monospace;
    out_ += fmt::format(
        R"(<text x="{}" y="{}" font-size="{}" textLength="{}" lengthAdjust="spacingAndGlyphs"{}{}{}>{}</text>)",
        rounded(at.x()), rounded(at.y()), size, rounded(item.width()),
        mono ? R"( font-family="'JetBrains Mono', 'DejaVu Sans Mono', monospace")" : "",
        font.weight() == QFont::Normal ? "" : fmt::format(R"( font-weight="{}")", static_cast<int>(font.weight())),
        paintOf("fill", state->pen().color()), markupText(item.text().toStdString()));
    out_ += '\n';
  }

 private:
  void addPath(const QPainterPath& logical, const QBrush& brush) {
    const QPainterPath path = state->transform().map(logical);
    const QPen pen = state->pen();
    if (path.isEmpty() || !admits(path.controlPointRect())) return;
    std::string paint = brush.style() == Qt::NoBrush ? R"( fill="none")" : paintOf("fill", brush.color());
    if (brush.style() == Qt::BDiagPattern) paint = fmt::format(R"x( fill="url(#{})")x", hatchIn(brush.color()));
    if (pen.style() != Qt::NoPen) {
      const double width = std::max(pen.widthF(), 1.0) * state->transform().m11();
      paint +=
          paintOf("stroke", pen.color()) + fmt::format(R"( stroke-width="{}" stroke-linejoin="round")", rounded(width));
      if (pen.capStyle() == Qt::RoundCap) paint += R"( stroke-linecap="round")";
      if (pen.style() != Qt::SolidLine)
        paint += fmt::format(R"( stroke-dasharray="{} {}")", rounded(4 * width), rounded(3 * width));
    }
    out_ += fmt::format("<path{} d=\"{}\"/>\n", paint, dataOf(path));
  }

  std::string hatchIn(const QColor& colour) {
    const std::string id = idPrefix_ + "hatch";
    if (!std::exchange(hasHatch_, true)) {
      out_ += fmt::format(
          R"(<pattern id="{}" width="8" height="8" patternUnits="userSpaceOnUse"><path{} d="M0 8L8 0"/></pattern>)", id,
          paintOf("stroke", colour));
    }
    return id;
  }

  // False if nothing of it shows. Only what sticks out of the clip is put under one.
  bool admits(const QRectF& bounds) {
    if (!painter()->hasClipping()) {
      clipTo(std::nullopt);
      return true;
    }
    const QRectF clip = state->transform().mapRect(painter()->clipBoundingRect());
    const QRectF padded = bounds.adjusted(-0.01, -0.01, 0.01, 0.01);
    if (!clip.intersects(padded)) return false;
    if (clip_ != clip)
      clipTo(clip.adjusted(-0.5, -0.5, 0.5, 0.5).contains(padded) ? std::nullopt : std::optional(clip));
    return true;
  }

  void clipTo(std::optional<QRectF> clip) {
    if (clip_) out_ += "</g>\n";
    clip_ = clip;
    if (!clip) return;
    out_ += fmt::format(
        R"x(<clipPath id="{0}{1}"><rect x="{2}" y="{3}" width="{4}" height="{5}"/></clipPath><g clip-path="url(#{0}{1})">)x",
        idPrefix_, ++clips_, rounded(clip->x()), rounded(clip->y()), rounded(clip->width()), rounded(clip->height()));
  }

  std::string idPrefix_;
  std::string out_;
  std::optional<QRectF> clip_;
  int clips_ = 0;
  bool hasHatch_ = false;
};

SvgDevice::SvgDevice(QSize size, std::string idPrefix)
    : size_(size), engine_(std::make_unique<Engine>(std::move(idPrefix))) {}

SvgDevice::~SvgDevice() = default;

const std::string& SvgDevice::elements() const { return engine_->elements(); }

QPaintEngine* SvgDevice::paintEngine() const { return engine_.get(); }

int SvgDevice::metric(PaintDeviceMetric metric) const {
  if (metric == PdmWidth || metric == PdmHeight) return metric == PdmWidth ? size_.width() : size_.height();
  if (metric >= PdmDpiX && metric <= PdmPhysicalDpiY) return kDotsPerInch;
  return metric == PdmDepth ? 32 : QPaintDevice::metric(metric);
}

}  // namespace opscope
