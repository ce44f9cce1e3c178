#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>
#include <array>

namespace opscope {

// For a wheel that is turned by `angle`, in eighths of a degree.
double zoomFactorOfWheel(int angle);

// W, A, S and D by their place on the keyboard: a tap moves one step, and a held key glides ever faster.
// They work while `view` is shown, whichever widget of its window has the focus, unless that takes text.
class GlideKeys final : public QObject {
  Q_OBJECT

 public:
  explicit GlideKeys(QWidget* view);

 signals:
  // A factor above 1 zooms in, and a positive share of the width pans to the right.
  void moved(double zoomFactor, double panShare);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  using Keys = std::array<bool, 4>;  // W, A, S, D

  void glide();
  void move(const Keys& keys, double steps);

  QWidget* view_;
  Keys held_{};
  QTimer timer_;
  QElapsedTimer heldFor_;
  qint64 lastMs_ = 0;
};

}  // namespace opscope
