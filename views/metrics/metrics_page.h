#pragma once

#include <QLabel>
#include <QLineEdit>

#include "views/metrics/plot_view.h"
#include "views/page.h"

namespace opscope {

class MetricsPage final : public Page {
  Q_OBJECT

 public:
  explicit MetricsPage(ViewState& state, QWidget* parent = nullptr);

  std::optional<Figure> figure() const override;

 private:
  void addTotalsChoice(QBoxLayout& row);
  void setPattern(const QString& pattern);
  void refresh();

  ViewState& state_;
  Query filter_;
  QLineEdit* pattern_ = new QLineEdit;
  QLabel* error_;
  PlotView* plots_;
};

}  // namespace opscope
