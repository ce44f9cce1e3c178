#include "views/pages/compare/change_rows.h"

#include <cmath>

#include "model/digest/compare/wording.h"
#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/pages/compare/paired_histograms.h"

namespace opscope {
namespace {

constexpr int kRowHeight = 24;

// From the right. On a narrow card, some have no width.
struct Columns {
  QRectF name, bar, base, next, change, verdict;

  Columns(QRectF line, bool withBars) {
    const double width = line.width();
    const auto take = [&](double size) {
      line.setRight(line.right() - size);
      return QRectF(line.right() + 6, line.top(), std::max(size - 6, 0.0), line.height());
    };
    constexpr double kWidthForCause = 800;
    constexpr double kWidthForBothSides = 640;
    constexpr double kWidthForPercentage = 480;
    verdict = take(width >= kWidthForCause ? 150 : 64).adjusted(6, 0, 0, 0);
    change = take(width >= kWidthForPercentage ? 148 : 72);
    next = take(width >= kWidthForBothSides ? 78 : 0);
    base = take(width >= kWidthForBothSides ? 78 : 0);
    bar = take(withBars ? std::min(line.width() * (width >= kWidthForPercentage ? 0.42 : 0.3), 420.0) : 0);
    name = line;
  }
};

QColor colourOf(const Difference& change, const Theme& theme) {
  if (change.verdict == Verdict::Same) return theme.muted;
  return change.added() > 0 ? theme.warning : theme.faster;
}

class RowPainter {
 public:
  RowPainter(Canvas& canvas, const ChangeRows& rows)
      : canvas_(canvas), rows_(rows), comparison_(*rows.comparison), names_(shortNamesOf(rows.rows)) {
    for (const ComparedItem* row : rows.rows) {
      const double noiseNs = row->item().unit == Unit::Nanoseconds ? row->change.noise.value_or(0) : 0;
      leftNs_ = std::max({leftNs_, -row->addedNs(), noiseNs});
      rightNs_ = std::max({rightNs_, row->addedNs(), noiseNs});
    }
  }

  void paint(QRectF line) const {
    const TextStyle heading{textFont(text_size::kAxis), canvas_.theme.muted, Qt::AlignRight};
    const Columns columns = columnsOf(line);
    for (const auto& [rect, title] :
         {std::pair(columns.base, "Baseline"), {columns.next, "New"}, {columns.change, "Change"}})
      drawLine(canvas_.painter, rect, title, heading);
    for (const ComparedItem* row : rows_.rows) {
      line.translate(0, kRowHeight);
      if (canvas_.shows(line)) paintRow(line, *row);
      if (row != rows_.opened) continue;
      paintPairedHistograms(canvas_, {line.bottomLeft(), QSizeF(line.width(), kPairedHistogramsHeight)}, *row);
      line.translate(0, kPairedHistogramsHeight);
    }
    drawLine(canvas_.painter, line.translated(0, kRowHeight), rows_.remainder, {heading.font, heading.colour});
  }

 private:
  Columns columnsOf(const QRectF& line) const { return {line, leftNs_ + rightNs_ > 0}; }

  void paintRow(const QRectF& line, const ComparedItem& row) const {
    const Theme& theme = canvas_.theme;
    const RunItem& item = row.item();
    const Columns columns = columnsOf(line);
    const QColor ink = colourOf(row.change, theme);
    drawHorizontalRule(canvas_.painter, line.left(), line.right(), line.top(), theme.faintRule());
    if (rows_.open && row.base.lengths.calls + row.next.lengths.calls > 0)
      canvas_.link(line.adjusted(-6, 1, 6, 0), [open = rows_.open, &row](ViewState& /*state*/) { open(&row); });
    if (&row != rows_.opened) canvas_.explain(line, [&] { return hoverOf(row); });
    paintName(columns.name, row);
    if (item.unit == Unit::Nanoseconds && columns.bar.width() > 0) paintBar(columns.bar, row.change);
    const QString change = qt(formatChange(comparison_, row.change, item.unit));
    const TextStyle figures{monoFont(text_size::kTable), row.change.verdict == Verdict::Same ? theme.muted : theme.text,
                            Qt::AlignRight};
    drawLine(canvas_.painter, columns.base, figureOf(row, row.change.base, Verdict::Added), figures);
    drawLine(canvas_.painter, columns.next, figureOf(row, row.change.next, Verdict::Removed), figures);
    constexpr double kWideColumn = 100;  // It has room for the long wording.
    drawLine(canvas_.painter, columns.change,
             columns.change.width() > kWideColumn ? change : change.section(" (", 0, 0),
             {figures.font, ink, Qt::AlignRight});
    drawLine(canvas_.painter, columns.verdict,
             qt(columns.verdict.width() > kWideColumn ? verdictWithCause(row) : verdictText(row.change, item.unit)),
             {textFont(text_size::kAxis), ink});
  }

  void paintName(QRectF room, const ComparedItem& row) const {
    const RunItem& item = row.item();
    if (item.kind == RunItem::Kind::Op || item.kind == RunItem::Kind::Class) {
      drawSwatch(canvas_.painter, {room.left(), room.center().y()}, item.opClass, canvas_.theme);
      room.setLeft(room.left() + kSwatchSize + 8);
    }
    const double taken = drawLine(canvas_.painter, room, nameOf(item),
                                  {textFont(text_size::kTable), canvas_.theme.text, Qt::AlignLeft, Qt::ElideMiddle});
    room.setLeft(room.left() + taken + 8);
    constexpr double kLeastNoteWidth = 48;  // Less would show little but the ellipsis.
    if (room.width() > kLeastNoteWidth) {
      drawLine(canvas_.painter, room, lineOf(item.note),
               {textFont(text_size::kAxis), canvas_.theme.muted, Qt::AlignLeft,
                comparison_.by ? Qt::ElideRight : Qt::ElideLeft});
    }
  }

  void paintBar(const QRectF& room, const Difference& change) const {
    const Theme& theme = canvas_.theme;
    const double perNs = room.width() / (leftNs_ + rightNs_);
    const double zero = std::round(room.left() + (leftNs_ * perNs));
    const auto band = [&](double fromNs, double toNs, double height) {
      return QRectF(zero + (fromNs * perNs), room.center().y() - (height / 2), (toNs - fromNs) * perNs, height)
          .normalized();
    };
    if (change.noise) canvas_.painter.fillRect(band(-*change.noise, *change.noise, 16), theme.rule);
    canvas_.painter.fillRect(band(0, change.added(), 8),
                             change.verdict == Verdict::Same ? theme.strongRule() : colourOf(change, theme));
    drawVerticalRule(canvas_.painter, zero, room.top(), room.bottom(), theme.strongRule());
  }

  QString nameOf(const RunItem& item) const {
    if (comparison_.by) return lineOf(item.name);
    return item.kind == RunItem::Kind::Class ? qt(titleOf(item.opClass)) : labelOf(names_.of(item.name));
  }

  QString figureOf(const ComparedItem& row, double value, Verdict absent) const {
    return row.change.verdict == absent ? "–" : qt(formatFigure(comparison_, value, row.item().unit));
  }

  HoverCard hoverOf(const ComparedItem& row) const {
    const RunItem& item = row.item();
    HoverCard card{nameOf(item)};
    card.lines << QString("%1 to %2: %3")
                      .arg(figureOf(row, row.change.base, Verdict::Added),
                           figureOf(row, row.change.next, Verdict::Removed), qt(verdictWithCause(row)));
    if (item.calls) {
      card.lines << QString("Calls %1: %2 to %3")
                        .arg(qt(basisText(comparison_)), qt(formatSignificant(row.base.calls.value_or(0))),
                             qt(formatSignificant(row.next.calls.value_or(0))));
    }
    if (row.change.noise) card.lines << "Noise: ±" + qt(formatFigure(comparison_, *row.change.noise, item.unit));
    if (!row.base.name.empty() && row.base.name != item.name)
      card.lines << "In the baseline: " + labelOf(row.base.name);
    return card;
  }

  Canvas& canvas_;
  const ChangeRows& rows_;
  const Comparison& comparison_;
  ShortNames names_;
  double leftNs_ = 0;
  double rightNs_ = 0;
};

}  // namespace

Card changesCard(const QString& title, const QString& note, ChangeRows rows) {
  const int height = ((static_cast<int>(rows.rows.size()) + (rows.remainder.isEmpty() ? 1 : 2)) * kRowHeight) +
                     (std::ranges::count(rows.rows, rows.opened) > 0 ? kPairedHistogramsHeight : 0);
  return {title, note, Card::Width::Full, [height](int /*width*/) { return height; },
          [rows = std::move(rows)](Canvas& canvas, const QRectF& body) {
            RowPainter(canvas, rows).paint({body.topLeft(), QSizeF(body.width(), kRowHeight)});
          }};
}

}  // namespace opscope
