#include <QImage>

#include "model/text/names.h"
#include "model/text/numbers.h"
#include "views/canvas/axes.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/pages/memory/memory_look.h"

namespace opscope {
namespace {

constexpr int kPlotHeight = 220;
constexpr int kAxisWidth = 64;
constexpr int kRulerHeight = 26;

std::vector<BarPart> keyOf(const HeapBands& bands, const Theme& theme) {
  constexpr size_t kLongest = 48;
  std::vector<BarPart> parts;
  for (size_t band = 0; band <= HeapBands::kOthers; ++band) {
    if (!bands.titleOf(band).empty())
      parts.push_back({lineOf(truncated(bands.titleOf(band), kLongest)), 1, MemoryLook::colourOfBand(band, theme)});
  }
  return parts;
}

class BandsPainter {
 public:
  BandsPainter(Canvas& canvas, const QRectF& body, const MemoryLook& look)
      : canvas_(canvas),
        painter_(canvas.painter),
        theme_(canvas.theme),
        look_(look),
        bands_(*look.study->bands),
        body_(body),
        plot_(
            QRectF(body.left() + kAxisWidth, body.top() + 8, std::max(body.width() - kAxisWidth, 1.0), kPlotHeight - 8)
                .toRect()),
        scale_{look.plot->range, plot_.width()},
        axis_(ValueAxis::linear({0, static_cast<double>(std::max<int64_t>(bands_.mostBytes(), 1))}, Unit::Bytes, 5)) {}

  void paint() {
    canvas_.timePlots.emplace_back(plot_);
    axis_.paintAtLeft(painter_, plot_, theme_);
    measure();
    if (isRaster(painter_)) paintAsImage();
    if (!isRaster(painter_)) paintAsShapes();
    paintReserved();
    paintMarks();
    const QRectF below(body_.left(), plot_.top() + plot_.height(), body_.width(), kRulerHeight);
    if (!bands_.heap().times.empty())
      paintRuler(painter_, rulerFor(scale_, look_.profile->clock), below, plot_.left(), theme_);
    if (bands_.heap().times.empty())
      drawLine(painter_, below, "in the order of its entries, which have no times",
               {textFont(text_size::kAxis), theme_.muted, Qt::AlignRight});
    drawPartsKey(&painter_, body_.adjusted(0, kPlotHeight + kRulerHeight, 0, 0), keyOf(bands_, theme_), theme_);
  }

 private:
  // One pixel's highest moment, and how far up each band reaches in it.
  struct Column {
    Moment moment;
    std::array<int, HeapBands::kOthers + 1> tops;
  };

  int heightOf(double bytes) const { return qRound(axis_.placeOf(bytes) * plot_.height()); }

  void measure() {
    for (int x = 0; x < plot_.width(); ++x) {
      Column& column = columns_.emplace_back(Column{bands_.highestIn({scale_.timeAt(x), scale_.timeAt(x + 1)})});
      if (x > 0 && columns_[x - 1].moment == column.moment) {
        column = columns_[x - 1];
        continue;
      }
      double sum = 0;
      std::ranges::transform(bands_.bytesAt(column.moment), column.tops.begin(),
                             [&](int64_t bytes) { return heightOf(sum += static_cast<double>(bytes)); });
    }
  }

  void paintAsImage() {
    std::array<QRgb, HeapBands::kOthers + 2> colours{};
    for (size_t band = 0; band <= HeapBands::kOthers; ++band)
      colours[band] = MemoryLook::colourOfBand(band, theme_).rgb();
    QImage image(plot_.size(), QImage::Format_ARGB32_Premultiplied);
    // Each line is the one below it, but where a band ends.
    std::vector<std::vector<std::pair<size_t, QRgb>>> changes(static_cast<size_t>(image.height()));
    for (size_t x = 0; x < columns_.size(); ++x) {
      for (size_t band = 0; band <= HeapBands::kOthers; ++band) {
        const int top = std::max(columns_[x].tops[band], 0);
        if (top < image.height() && (band == HeapBands::kOthers || columns_[x].tops[band + 1] > top))
          changes[top].emplace_back(x, colours[band + 1]);
      }
    }
    std::vector<QRgb> line(columns_.size(), colours[0]);
    for (int up = 0; up < image.height(); ++up) {
      for (const auto& [x, colour] : changes[up]) line[x] = colour;
      std::ranges::copy(line, reinterpret_cast<QRgb*>(image.scanLine(image.height() - 1 - up)));
    }
    painter_.drawImage(plot_.topLeft(), image);
  }

  void paintAsShapes() {
    for (size_t band = 0; band <= HeapBands::kOthers; ++band) {
      std::vector<QRectF> rects;
      for (size_t x = 0; x < columns_.size(); ++x) {
        const int top = columns_[x].tops[band];
        const QRectF rect(plot_.left() + static_cast<double>(x), plot_.top() + plot_.height() - top, 1,
                          top - (band == 0 ? 0 : columns_[x].tops[band - 1]));
        if (!rects.empty() && rects.back().topRight() == rect.topLeft() && rects.back().height() == rect.height()) {
          rects.back().setRight(rect.right());
        } else if (rect.height() > 0) {
          rects.push_back(rect);
        }
      }
      fillRects(painter_, rects, MemoryLook::colourOfBand(band, theme_));
    }
  }

  void paintReserved() {
    const std::vector<int64_t>& reserved = bands_.heap().reserved;
    if (reserved.empty()) return;
    std::vector<QRectF> line;
    for (size_t x = 0; x < columns_.size(); ++x) {
      const double y = plot_.top() + plot_.height() - heightOf(static_cast<double>(reserved[columns_[x].moment]));
      const double left = plot_.left() + static_cast<double>(x);
      if (!line.empty() && line.back().top() != y)
        line.emplace_back(left, std::min(y, line.back().top()), 1, std::abs(y - line.back().top()));
      if (line.empty() || line.back().top() != y || line.back().height() != 1) line.emplace_back(left, y, 1, 1);
      line.back().setRight(left + 1);
    }
    fillRects(painter_, line, theme_.text);
  }

  void rule(Ticks time, const QColor& colour) const {
    const double x = scale_.xOf(time);
    if (x >= 0 && x <= plot_.width())
      drawVerticalRule(painter_, plot_.left() + x, plot_.top() - 6, plot_.top() + plot_.height(), colour);
  }

  void paintMarks() {
    constexpr size_t kMostFailures = 100;
    const Heap& heap = bands_.heap();
    for (const OutOfMemory& failure : std::span(heap.failures).last(std::min(heap.failures.size(), kMostFailures)))
      rule(bands_.timeOf(failure.moment), theme_.warning);
    rule(bands_.timeOf(look_.study->state.moment), theme_.accent);
    if (const auto& dragged = look_.plot->dragged)
      painter_.fillRect(QRectF(QPointF(plot_.left() + scale_.xOf(dragged->begin), plot_.top()),
                               QPointF(plot_.left() + scale_.xOf(dragged->end), plot_.top() + plot_.height())),
                        theme_.selectionTint());
    if (!canvas_.isPointedAt(plot_)) return;
    const Column& column = columns_[static_cast<size_t>(
        std::clamp(static_cast<int>(canvas_.pointer->x()) - plot_.left(), 0, plot_.width() - 1))];
    drawVerticalRule(painter_, canvas_.pointer->x(), plot_.top(), plot_.top() + plot_.height(), theme_.muted);
    QStringList lines;
    if (!heap.reserved.empty()) lines << "Reserved: " + bytesText(heap.reserved[column.moment]);
    const HeapBands::Bytes bytes = bands_.bytesAt(column.moment);
    for (size_t band = bytes.size(); band-- > 0;) {
      if (bytes[band] > 0) lines << bytesText(bytes[band]) + "  " + lineOf(bands_.titleOf(band));
    }
    canvas_.hover = {QRectF(*canvas_.pointer, QSizeF(1, 1)),
                     {bytesText(heap.live[column.moment]) + ' ' + look_.whenOf(column.moment), std::nullopt, lines}};
  }

  Canvas& canvas_;
  QPainter& painter_;
  const Theme& theme_;
  const MemoryLook& look_;
  const HeapBands& bands_;
  QRectF body_;
  QRect plot_;
  PixelScale scale_;
  ValueAxis axis_;
  std::vector<Column> columns_;
};

}  // namespace

Card bandsCard(const MemoryLook& look) {
  QStringList notes;
  if (!look.heap().reserved.empty()) notes << "line: reserved";
  if (!look.heap().failures.empty()) notes << "orange: out of memory";
  if (look.choose) notes << "a click moves the cursor";
  return {lineOf(look.study->title), notes.join(" · "), Card::Width::Full,
          [look](int width) {
            return kPlotHeight + kRulerHeight +
                   qRound(drawPartsKey(nullptr, QRectF(0, 0, width, 0), keyOf(*look.study->bands, Theme::light()),
                                       Theme::light()));
          },
          [look](Canvas& canvas, const QRectF& body) {
            if (canvas.shows(body)) BandsPainter(canvas, body, look).paint();
          }};
}

}  // namespace opscope
