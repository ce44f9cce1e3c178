#pragma once

#include <QTimer>
#include <QWidget>
#include <functional>

namespace opscope {

// Says that numbers are still being worked out, once that has taken a moment.
class BusySign final : public QWidget {
  Q_OBJECT

 public:
  explicit BusySign(std::function<bool()> busy);

  bool shows() const { return ticks_ >= kQuietTicks && busy_(); }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  static constexpr int kQuietTicks = 3;

  std::function<bool()> busy_;
  QTimer timer_;
  int ticks_ = 0;
};

}  // namespace opscope
