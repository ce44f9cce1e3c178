#pragma once

#include <QBoxLayout>
#include <QWidget>

#include "views/figures/request.h"

namespace opscope {

// What the rail switches between.
class Page : public QWidget {
 public:
  using QWidget::QWidget;

  // What is shown, to be laid out afresh.
  virtual FigureRequest figure() const = 0;
  virtual bool busy() const { return false; }
};

}  // namespace opscope
