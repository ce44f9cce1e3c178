#pragma once

#include "views/page.h"
#include "views/state/view_state.h"

namespace opscope {

// A page whose numbers are worked out for the scope, beside the window's thread, and only while it is shown.
class ScopedPage : public Page {
 public:
  explicit ScopedPage(ViewState& state, QWidget* parent) : Page(parent), state_(state) {
    connect(&state, &ViewState::scopeChanged, this, &ScopedPage::invalidate);
  }

  bool busy() const override { return job_.busy(); }

 protected:
  // Starts `job_`.
  virtual void analyse() = 0;

  void invalidate() {
    stale_ = !isVisible();
    if (!stale_) analyse();
  }
  void showEvent(QShowEvent* /*event*/) override {
    if (stale_) invalidate();
  }

  ViewState& state_;
  LatestJob job_;

 private:
  bool stale_ = true;
};

}  // namespace opscope
