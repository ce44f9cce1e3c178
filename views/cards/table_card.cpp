#include "views/cards/table_card.h"

#include <algorithm>
#include <memory>
#include <span>

#include "views/canvas/elision.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

constexpr int kRowHeight = CardTable::kRowHeight;
constexpr int kFlowGap = 32;

size_t rowsPerFlow(const CardTable& table, int width) {
  const int flows = table.flowWidth > 0 ? std::max((width + kFlowGap) / (table.flowWidth + kFlowGap), 1) : 1;
  return std::max<size_t>((table.rows.size() + static_cast<size_t>(flows) - 1) / static_cast<size_t>(flows), 1);
}

class TablePainter {
 public:
  TablePainter(Canvas& canvas, const CardTable& table, const Elision& elision, double width)
      : canvas_(canvas), table_(table), elision_(elision), nameWidth_(width) {
    constexpr double kLeastNameWidth = 120;
    while (columns_ < table.columns.size() &&
           (columns_ == 0 || nameWidth_ - table.columns[columns_].width >= kLeastNameWidth)) {
      nameWidth_ -= table.columns[columns_++].width;
    }
    barWidth_ = table.withBars && nameWidth_ > kLeastNameWidth + 40 ? std::min(nameWidth_ * 0.3, 240.0) : 0;
    nameWidth_ -= barWidth_;
  }

  void paint(QRectF line, std::span<const CardTable::Row> rows) const {
    const Theme& theme = canvas_.theme;
    QStringList titles = {table_.nameTitle};
    for (const CardTable::Column& column : table_.columns) titles << column.title;
    drawLine(canvas_.painter, {line.topLeft(), QSizeF(nameWidth_, kRowHeight)}, titles[0],
             {textFont(text_size::kAxis), theme.muted});
    paintFigures(line, titles, {textFont(text_size::kAxis), theme.muted, Qt::AlignRight});
    for (const CardTable::Row& row : rows) {
      line.translate(0, kRowHeight);
      if (!canvas_.shows(line)) continue;
      drawHorizontalRule(canvas_.painter, line.left(), line.right(), line.top(), theme.faintRule());
      canvas_.link(line.adjusted(-6, 1, 6, 0), row.action);
      if (!row.hover.title.isEmpty()) canvas_.explain(line, [&] { return row.hover; });
      if (canvas_.isPointedAt(line)) canvas_.pointedCells = row.cells;
      paintName(line, row);
      const QRectF bar(line.left() + nameWidth_, line.center().y() - 4, barWidth_, 8);
      if (barWidth_ > 0) drawClassBar(canvas_.painter, bar, row.bar, 1, theme);
      paintFigures(line, row.cells, {monoFont(text_size::kTable), theme.text, Qt::AlignRight});
    }
  }

 private:
  void paintName(const QRectF& line, const CardTable::Row& row) const {
    const Theme& theme = canvas_.theme;
    QRectF room(line.topLeft(), QSizeF(nameWidth_ - 8, kRowHeight));
    if (row.swatch) {
      drawSwatch(canvas_.painter, {room.left(), room.center().y()}, *row.swatch, theme);
      room.setLeft(room.left() + kSwatchSize + 8);
    }
    const double taken = drawLine(
        canvas_.painter, room, elision_.fitted(row.cells[0], textFont(text_size::kTable), room.width()),
        {textFont(text_size::kTable), row.alarming ? theme.warning : theme.text, Qt::AlignLeft, Qt::ElideMiddle});
    room.setLeft(room.left() + taken + 8);
    constexpr double kLeastNoteWidth = 40;  // Less would show little but the ellipsis.
    if (room.width() > kLeastNoteWidth)
      drawLine(canvas_.painter, room, row.note, {textFont(text_size::kAxis), theme.muted});
  }

  void paintFigures(const QRectF& line, const QStringList& cells, const TextStyle& style) const {
    double left = line.left() + nameWidth_ + barWidth_;
    for (size_t column = 0; column < columns_; ++column) {
      const double width = table_.columns[column].width;
      drawLine(canvas_.painter, {left + 4, line.top(), width - 4, kRowHeight},
               cells.value(static_cast<int>(column) + 1), style);
      left += width;
    }
  }

  Canvas& canvas_;
  const CardTable& table_;
  const Elision& elision_;
  double nameWidth_;
  double barWidth_ = 0;
  size_t columns_ = 0;
};

}  // namespace

Card tableCard(const QString& title, const QString& note, CardTable table, Card::Width width) {
  QStringList names;
  for (const CardTable::Row& row : table.rows) names << row.cells.value(0);
  const auto shared = std::make_shared<const CardTable>(std::move(table));
  return {title, note, width,
          [shared](int room) { return static_cast<int>(rowsPerFlow(*shared, room) + 1) * kRowHeight; },
          [shared, elision = Elision(names)](Canvas& canvas, const QRectF& body) {
            const size_t perFlow = rowsPerFlow(*shared, qRound(body.width()));
            const size_t flows = std::max<size_t>((shared->rows.size() + perFlow - 1) / perFlow, 1);
            QRectF line(body.topLeft(),
                        QSizeF(((body.width() + kFlowGap) / static_cast<double>(flows)) - kFlowGap, kRowHeight));
            const TablePainter painter(canvas, *shared, elision, line.width());
            for (std::span rest = shared->rows; !rest.empty(); line.translate(line.width() + kFlowGap, 0)) {
              const size_t count = std::min(perFlow, rest.size());
              painter.paint(line, rest.first(count));
              rest = rest.subspan(count);
            }
          }};
}

}  // namespace opscope
