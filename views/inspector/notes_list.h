#pragma once

#include <QListWidget>

#include "views/state/view_state.h"

namespace opscope {

// The notes, below the inspector. It is hidden while there are none.
class NotesList final : public QWidget {
 public:
  explicit NotesList(ViewState& state, QWidget* parent = nullptr);

 private:
  void refresh();
  void changeCurrent();
  void removeCurrent();

  ViewState& state_;
  QListWidget* list_ = new QListWidget;
};

}  // namespace opscope
