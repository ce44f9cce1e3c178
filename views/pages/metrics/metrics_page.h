#pragma once

#include <QLabel>
#include <QLineEdit>
#include <string>

#include "model/analysis/memory/memory_peaks.h"
#include "views/controls/choice_row.h"
#include "views/page.h"
#include "views/pages/metrics/plot_view.h"

namespace opscope {

class MetricsPage final : public Page {
  Q_OBJECT

 public:
  explicit MetricsPage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;

  void showOnly(const QString& pattern) override { pattern_->setText(pattern); }

 private:
  void addTotalsChoice(QBoxLayout& row);
  void setPattern(const QString& pattern);
  void findPeaks();
  void refresh();

  ViewState& state_;
  std::string goodPattern_;  // The last that was valid.
  Query filter_;
  ChoiceRow<bool>* asRates_ = nullptr;  // Null without running totals.
  QLineEdit* pattern_ = new QLineEdit;
  QLabel* error_;
  PlotView* plots_;
  std::vector<MemoryPeak> peaks_;
  LatestJob peaksJob_;
};

}  // namespace opscope
