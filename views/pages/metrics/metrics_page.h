#pragma once

#include <QLabel>
#include <QLineEdit>

#include "model/analysis/memory/memory_peaks.h"
#include "views/page.h"
#include "views/pages/metrics/plot_view.h"

namespace opscope {

class MetricsPage final : public Page {
  Q_OBJECT

 public:
  explicit MetricsPage(ViewState& state, QWidget* parent = nullptr);

  FigureRequest figure() const override;

  void showOnly(const QString& pattern) { pattern_->setText(pattern); }

 private:
  void addTotalsChoice(QBoxLayout& row);
  void setPattern(const QString& pattern);
  void findPeaks();
  void refresh();

  ViewState& state_;
  Query filter_;
  QLineEdit* pattern_ = new QLineEdit;
  QLabel* error_;
  PlotView* plots_;
  std::vector<MemoryPeak> peaks_;
  LatestJob peaksJob_;
};

}  // namespace opscope
