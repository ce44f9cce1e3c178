#pragma once

#include <QBoxLayout>
#include <QWidget>
#include <optional>

#include "views/canvas/figure.h"

namespace opscope {

// What the rail switches between.
class Page : public QWidget {
 public:
  using QWidget::QWidget;

  // What is shown, to be laid out afresh; nothing while its numbers are not ready.
  virtual std::optional<Figure> figure() const = 0;
  virtual bool busy() const { return false; }
};

}  // namespace opscope
