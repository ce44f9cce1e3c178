#include "views/pages/timeline/note_labels.h"

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr int kPitch = 22;
constexpr int kMargin = 2;
constexpr double kWidest = 340;
constexpr double kPadding = 6;

QFont labelFont() { return textFont(text_size::kAxis, QFont::Medium); }

QRectF stripOf(const TimelineFrame& frame) {
  const QRect& plot = frame.geometry.plot;
  return QRect(plot.left(), plot.bottom() + 1, plot.width(), notesHeightOf(frame.document));
}

// In the first row that has room where the note starts.
std::optional<QRectF> placeFor(double x, double width, const QRectF& strip, std::span<const NoteLabel> others) {
  QRectF rect(std::round(std::max(std::min(x, strip.right() - width), strip.left())), strip.top() + kMargin + 1, width,
              kPitch - 3);
  for (; rect.bottom() < strip.bottom(); rect.translate(0, kPitch)) {
    if (std::ranges::none_of(others,
                             [&](const NoteLabel& other) { return other.rect.adjusted(-2, 0, 2, 0).intersects(rect); }))
      return rect;
  }
  return std::nullopt;
}

}  // namespace

int notesHeightOf(const Document& document) {
  constexpr ptrdiff_t kMostRows = 3;
  const ptrdiff_t timed = std::ranges::count_if(document.notes, [](const Note& note) { return note.span.has_value(); });
  return timed == 0 ? 0 : (static_cast<int>(std::min(timed, kMostRows)) * kPitch) + (2 * kMargin);
}

std::vector<NoteLabel> layOutNotes(const TimelineFrame& frame) {
  const QRectF strip = stripOf(frame);
  std::vector<NoteLabel> labels;
  int unplaced = 0;
  // Each gets room for its number before any gets room for its text.
  for (size_t index = 0; index < frame.document.notes.size(); ++index) {
    const std::optional<TimeRange> range = frame.document.notes[index].rangeIn(frame.document);
    if (!range || !range->clippedTo(frame.range).valid()) continue;
    const QString number = QString::number(index + 1);
    const double width = widthOf(number, labelFont()) + (2 * kPadding);
    const QRectF staggered = strip.adjusted(
        0, static_cast<double>(labels.size() % (static_cast<size_t>(strip.height()) / kPitch)) * kPitch, 0, 0);
    std::optional<QRectF> rect = placeFor(frame.xOf(range->begin), width, staggered, labels);
    if (!rect) rect = placeFor(frame.xOf(range->begin), width, strip, labels);
    if (rect) labels.push_back({*rect, number, index});
    unplaced += rect ? 0 : 1;
  }
  for (NoteLabel& label : labels) {
    QRectF room(QPointF(strip.left(), label.rect.top()), QPointF(strip.right(), label.rect.bottom()));
    for (const NoteLabel& other : labels) {
      if (&other == &label || other.rect.top() != label.rect.top()) continue;
      if (other.rect.left() > label.rect.left()) room.setRight(std::min(room.right(), other.rect.left() - 2));
      if (other.rect.left() < label.rect.left()) room.setLeft(std::max(room.left(), other.rect.right() + 2));
    }
    const QString whole = label.text + " · " + lineOf(frame.document.notes[*label.note].text);
    const double width = std::min({widthOf(whole, labelFont()) + (2 * kPadding), kWidest, room.width()});
    if (width < label.rect.width() + (6 * kPadding) && width < widthOf(whole, labelFont())) continue;
    label = {{std::min(label.rect.left(), room.right() - width), room.top(), width, room.height()}, whole, label.note};
  }
  if (unplaced > 0)
    labels.push_back({QRectF(frame.geometry.headers.left() + 4, strip.top() + kMargin + kPitch + 1,
                             frame.geometry.headers.width() - 8, kPitch - 3),
                      QString("%1 more here").arg(unplaced)});
  return labels;
}

void paintNotes(QPainter& painter, const TimelineFrame& frame) {
  const QRectF strip = stripOf(frame);
  if (strip.height() == 0) return;
  const Theme& theme = frame.theme;
  const double left = frame.geometry.headers.left();
  painter.fillRect(QRectF(QPointF(left, strip.top()), strip.bottomRight()), theme.canvas);
  drawHorizontalRule(painter, left, strip.right(), strip.top(), theme.rule);
  drawLine(painter, {left + 4 + kPadding, strip.top() + kMargin, strip.left() - left, kPitch}, "Notes",
           {textFont(text_size::kTable), theme.muted});
  const std::vector<NoteLabel> labels = layOutNotes(frame);
  for (const NoteLabel& label : labels) {
    if (!label.note) continue;
    const TimeRange range = *frame.document.notes[*label.note].rangeIn(frame.document);
    for (const double x : {std::round(frame.xOf(range.begin)), std::round(frame.xOf(range.end))}) {
      if (x >= strip.left() && x < strip.right())
        drawVerticalRule(painter, x, frame.geometry.plot.top(), label.rect.bottom(), translucent(theme.text, 0.55));
    }
    drawHorizontalRule(painter, std::max(frame.xOf(range.begin), strip.left()),
                       std::min(frame.xOf(range.end), strip.right()), label.rect.bottom(), theme.text);
  }
  for (const NoteLabel& label : labels) {
    if (label.note) fillRounded(painter, label.rect, theme.text, 4);
    drawLine(painter, label.rect.adjusted(kPadding, 0, 1 - kPadding, 0), label.text,
             {labelFont(), label.note ? theme.canvas : theme.muted});
  }
}

}  // namespace opscope
