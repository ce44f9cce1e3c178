#pragma once

#include "views/controls/flat_table.h"
#include "views/state/view_state.h"

namespace opscope {

class OpTableModel;

// The rows of the state's report. Picking a row lights its calls; selecting a slice picks its row.
class OpTable final : public FlatTable {
  Q_OBJECT

 public:
  explicit OpTable(ViewState& state, QWidget* parent = nullptr);

 protected:
  void paintCell(QPainter& painter, const QRect& cell, const QModelIndex& index) const override;
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void addMenuEntries(QMenu& menu, const QModelIndex& index) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void showReport();
  void fitColumns();
  void followState();
  void pick(const QModelIndex& index, bool thenReveal);

  ViewState& state_;
  OpTableModel* rows_;
};

}  // namespace opscope
