#pragma once

#include <QTableView>

#include "views/state/view_state.h"

namespace opscope {

class OpTableModel;

// The rows of the state's report. Picking a row lights its calls; selecting a slice picks its row.
class OpTable final : public QTableView {
  Q_OBJECT

 public:
  explicit OpTable(ViewState& state, QWidget* parent = nullptr);

  // Left to the commands, which use the letter keys.
  void keyboardSearch(const QString& /*search*/) override {}

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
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
