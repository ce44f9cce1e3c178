#pragma once

#include <QWidget>

#include "views/view_spec.h"

namespace opscope {

// What the rail switches between.
class Page : public QWidget {
 public:
  using QWidget::QWidget;

  // What is shown. The view's figure is made from it.
  virtual ViewOptions options() const = 0;
  // Shows that again, which takes until neither the page nor the view state is busy. It also sets the parts of the
  // shared scope and viewport that options() reads. The options must be of this view, and of this document.
  virtual void apply(const ViewOptions& options) = 0;
  // Where evidence names some of what the page lists, by a regular expression.
  virtual void showOnly(const QString& /*pattern*/) {}
  virtual bool busy() const { return false; }
};

// For ViewSpec::InWindow::make.
template <typename Kind>
Page* makePage(ViewState& state) {
  return new Kind(state);
}

}  // namespace opscope
