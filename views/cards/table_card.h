#pragma once

#include <array>

#include "model/tables/columns.h"
#include "views/canvas/text.h"
#include "views/cards/card.h"

namespace opscope {

// A short table. Its first column holds names and takes the width that is left; the others hold figures.
struct CardTable {
  static constexpr int kRowHeight = 24;

  struct Column {
    QString title;
    int width = 84;
  };
  struct Row {
    QStringList cells;  // The name, and then one for each column.
    QString note;       // After the name.
    std::optional<OpClass> swatch;
    std::array<double, kOpClasses.size()> bar{};  // By class, as shares of the bar's full length.
    bool alarming = false;
    HoverCard hover;
    Action action;
  };

  QString nameTitle;
  std::vector<Column> columns;  // The last give way when there is no room.
  std::vector<Row> rows;
  bool withBars = false;
  int flowWidth = 0;  // If set, the rows flow into as many tables of at least this width as fit side by side.
};

// The first column holds the names. `widths` are those of the columns after it, as far as they need their own.
template <typename Row>
CardTable cardTableOf(const Columns<Row>& columns, const std::vector<int>& widths) {
  CardTable table{.nameTitle = qt(columns[0].spec().title)};
  for (const TableColumn<Row>& column : std::span(columns).subspan(1))
    table.columns.push_back({qt(column.spec().title)});
  for (size_t index = 0; index < widths.size(); ++index) table.columns[index].width = widths[index];
  return table;
}

template <typename Row>
QStringList cellsOf(const Columns<Row>& columns, const Row& row) {
  QStringList cells;
  for (const TableColumn<Row>& column : columns) cells << lineOf(column.textOf(row).value_or("–"));
  return cells;
}

Card tableCard(const QString& title, const QString& note, CardTable table, Card::Width width = Card::Width::Column);

}  // namespace opscope
