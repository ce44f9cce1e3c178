#pragma once

#include <QWidget>
#include <optional>

#include "model/analysis/ops/histogram.h"

namespace opscope {

// How long an op's calls took. It marks one call among them, or lets the user brush a range of lengths.
class HistogramView final : public QWidget {
  Q_OBJECT

 public:
  using Bins = std::optional<std::pair<size_t, size_t>>;

  explicit HistogramView(QWidget* parent = nullptr);

  // Without `markedNs`, it can be brushed.
  void present(Histogram histogram, OpClass opClass, std::optional<double> markedNs);

 signals:
  void brushed(opscope::HistogramView::Bins bins);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  size_t binAt(double x) const;
  QString caption() const;

  Histogram histogram_;
  OpClass opClass_ = OpClass::Other;
  std::optional<double> markedNs_;
  Bins brush_;
  size_t pressedBin_ = 0;
};

}  // namespace opscope
