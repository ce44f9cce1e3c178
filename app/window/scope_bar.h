#pragma once

#include <QBoxLayout>
#include <QFrame>

#include "views/state/view_state.h"

namespace opscope {

// Says what the numbers cover: a trail of ranges to go back along, and a chip for each filter.
class ScopeBar final : public QFrame {
  Q_OBJECT

 public:
  explicit ScopeBar(ViewState& state, QWidget* parent = nullptr);

  void addAtRight(QWidget* widget);

 private:
  void refresh();
  void addChip(const QString& text, const std::function<void()>& removed);

  ViewState& state_;
  QBoxLayout* row_;
  QBoxLayout* crumbs_;
};

}  // namespace opscope
