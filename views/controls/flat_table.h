#pragma once

#include <QTableView>

namespace opscope {

// A sortable table of whole rows in the window's look. A column is one of numbers if it is first sorted descending.
class FlatTable : public QTableView {
 public:
  static constexpr int kRowHeight = 26;
  static constexpr int kCellPadding = 8;

  explicit FlatTable(QWidget* parent = nullptr);

  // Left to the commands, which use the letter keys.
  void keyboardSearch(const QString& /*search*/) override {}

 protected:
  void contextMenuEvent(QContextMenuEvent* event) override;
  // Before those that copy. `index` may be invalid.
  virtual void addMenuEntries(QMenu& /*menu*/, const QModelIndex& /*index*/) {}
  // Over its ground. Unless overridden, it shows the model's text.
  virtual void paintCell(QPainter& painter, const QRect& cell, const QModelIndex& index) const;

 private:
  class Cells;
};

}  // namespace opscope
