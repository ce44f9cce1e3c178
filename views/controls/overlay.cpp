#include "views/controls/overlay.h"

#include <QKeyEvent>
#include <QPainter>

#include "views/controls/style.h"
#include "views/controls/widgets.h"

namespace opscope {

Overlay::Overlay(QWidget* window, int cardWidth)
    : QWidget(window), card_(withKind(new QFrame, "popup")), focusBefore_(window->focusWidget()) {
  card_->setFixedWidth(std::min(cardWidth, window->width() - 32));
  columnIn(this, {0, 56, 0, 16})->addWidget(card_, 0, Qt::AlignHCenter | Qt::AlignTop);
  setGeometry(window->rect());
  window->installEventFilter(this);
  setAccessibleName("Dialog");
  setFocusPolicy(Qt::StrongFocus);
  setFocus();
}

void Overlay::dismiss() {
  if (focusBefore_) focusBefore_->setFocus();
  hide();
  deleteLater();
}

bool Overlay::event(QEvent* event) {
  const bool escape = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
  const bool beside =
      event->type() == QEvent::MouseButtonPress && !card_->geometry().contains(static_cast<QMouseEvent*>(event)->pos());
  if (escape || beside) dismiss();
  // The commands of the page beneath must not take its keys.
  if (!escape && !beside && event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  event->accept();
  return true;
}

bool Overlay::eventFilter(QObject* watched, QEvent* event) {
  if (watched == parent() && event->type() == QEvent::Resize) setGeometry(parentWidget()->rect());
  return false;
}

void Overlay::paintEvent(QPaintEvent* /*event*/) {
  QPainter(this).fillRect(rect(), translucent(Qt::black, currentTheme().isDark ? 0.45 : 0.18));
}

}  // namespace opscope
