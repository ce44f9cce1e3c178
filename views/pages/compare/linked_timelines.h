#pragma once

#include <QWidget>

#include "views/state/view_state.h"

namespace opscope {

// The baseline's timeline above the new run's. Both show the same time since their starts, and light the same search.
class LinkedTimelines final : public QWidget {
 public:
  // The document of `state` must have a baseline.
  explicit LinkedTimelines(ViewState& state, QWidget* parent = nullptr);
  ~LinkedTimelines() override;

 private:
  void follow(const ViewState& leader, ViewState& follower);

  ViewState base_;
  ViewState next_;
  QWidget* content_ = new QWidget;
  bool following_ = false;
};

}  // namespace opscope
