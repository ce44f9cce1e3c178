#pragma once

#include <array>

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

Card tableCard(const QString& title, const QString& note, CardTable table, Card::Width width = Card::Width::Column);

}  // namespace opscope
