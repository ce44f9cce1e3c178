#pragma once

#include <QWidget>

#include "views/state/view_state.h"

class QBoxLayout;
class QLabel;
class QSlider;

namespace opscope {

// A slider for each of the state's changes, and a menu to add more.
class ChangePanel final : public QWidget {
 public:
  explicit ChangePanel(ViewState& state, QWidget* parent = nullptr);

 private:
  struct Row {
    Change change;
    QSlider* slider;  // Null for a change without a factor.
    QLabel* effect;
  };

  QMenu* makeMenu();
  void addRow(const Change& change);
  void followState();

  ViewState& state_;
  QBoxLayout* list_;
  QWidget* showButton_;
  std::vector<Row> rows_;
};

}  // namespace opscope
