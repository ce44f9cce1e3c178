#pragma once

#include <QFrame>
#include <QPointer>

namespace opscope {

// A card over a dimmed window. Esc or a click beside it closes and deletes it, and gives the focus back.
class Overlay : public QWidget {
  Q_OBJECT

 public:
  Overlay(QWidget* window, int cardWidth);

  QFrame* card() const { return card_; }
  void dismiss();

 protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  QFrame* card_;
  QPointer<QWidget> focusBefore_;
};

}  // namespace opscope
