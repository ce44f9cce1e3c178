#include "views/cards/card_view.h"

#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

#include "views/canvas/shapes.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

constexpr int kMargin = 12;

}  // namespace

CardView::CardView(ViewState& state, QWidget* parent) : QAbstractScrollArea(parent), state_(state) {
  setFrameShape(NoFrame);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  verticalScrollBar()->setSingleStep(32);
  viewport()->setMouseTracking(true);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
}

void CardView::setCards(Cards cards) {
  cards_ = std::move(cards);
  targets_.clear();
  focused_.reset();
  layOut();
}

void CardView::layOut() {
  grid_ = CardGrid(cards_, viewport()->rect().adjusted(kCardPadding, kMargin, -6, -kMargin));
  verticalScrollBar()->setPageStep(viewport()->height());
  verticalScrollBar()->setRange(0, std::max(0, grid_.height() + (2 * kMargin) - viewport()->height()));
  viewport()->update();
}

void CardView::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = currentTheme();
  const QPoint scroll(0, verticalScrollBar()->value());
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), theme.canvas);
  painter.translate(-scroll);
  Canvas canvas(painter, theme, viewport()->rect().translated(scroll));
  canvas.interactive = true;
  if (pointer_) canvas.pointer = *pointer_ + scroll;
  // The keyboard's place stands in for the pointer, so that it gets the same explanations.
  if (focused_ && *focused_ < targets_.size()) canvas.pointer = targets_[*focused_].rect.center() + scroll;
  grid_.paint(canvas);
  if (focused_ && *focused_ < canvas.targets.size() && hasFocus()) {
    painter.setPen(QPen(theme.accent, 2));
    painter.drawRect(canvas.targets[*focused_].rect);
  }
  if (canvas.hover) canvas.hover->card.paint(painter, *canvas.pointer, canvas.hover->rect, canvas.visible, theme);
  pointedTexts_ = canvas.pointedCells;
  if (pointedTexts_.isEmpty() && canvas.hover)
    pointedTexts_ = QStringList(canvas.hover->card.title) + canvas.hover->card.lines;
  targets_ = std::move(canvas.targets);
  timePlots_ = std::move(canvas.timePlots);
  for (Canvas::Target& target : targets_) target.rect.translate(-scroll);
  for (QRectF& plot : timePlots_) plot.translate(-scroll);
}

const Canvas::Target* CardView::targetAt(QPointF point) const {
  const auto top =
      std::find_if(targets_.rbegin(), targets_.rend(), [&](const auto& one) { return one.rect.contains(point); });
  return top == targets_.rend() ? nullptr : &*top;
}

bool CardView::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Leave) {
    pointer_.reset();
    viewport()->update();
  }
  return QAbstractScrollArea::viewportEvent(event);
}

void CardView::resizeEvent(QResizeEvent* /*event*/) { layOut(); }

void CardView::scrollContentsBy(int /*dx*/, int /*dy*/) {
  focused_.reset();
  viewport()->update();
}

void CardView::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = event->position();
  focused_.reset();
  viewport()->setCursor(targetAt(*pointer_) != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
  viewport()->update();
}

void CardView::mousePressEvent(QMouseEvent* event) {
  const Canvas::Target* target = targetAt(event->position());
  // A copy, since the action may replace the cards.
  if (target != nullptr && event->button() == Qt::LeftButton) Action(target->action)(state_);
}

void CardView::contextMenuEvent(QContextMenuEvent* event) {
  if (event->reason() == QContextMenuEvent::Mouse) {
    pointer_ = event->pos();
    focused_.reset();
  }
  viewport()->repaint();
  QMenu* menu = newContextMenu(this);
  const Canvas::Target* target = pointer_ ? targetAt(*pointer_) : nullptr;
  if (focused_ && *focused_ < targets_.size()) target = &targets_[*focused_];
  if (target != nullptr) menu->addAction("Show it", this, [this, action = target->action] { action(state_); });
  if (!pointedTexts_.isEmpty()) {
    addCopyEntry(*menu, "Copy the name", pointedTexts_[0]);
    addCopyEntry(*menu, "Copy the row", pointedTexts_.join('\t'));
  }
  menu->addAction("Save this page's table…", &state_, &ViewState::tableSaveRequested);
  menu->popup(event->globalPos());
}

void CardView::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const size_t count = targets_.size();
  if ((key == Qt::Key_Left || key == Qt::Key_Right) && count > 0) {
    focused_ =
        key == Qt::Key_Right ? (focused_.value_or(count - 1) + 1) % count : (focused_.value_or(0) + count - 1) % count;
    viewport()->update();
  } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && focused_ && *focused_ < count) {
    Action(targets_[*focused_].action)(state_);
  } else if (key == Qt::Key_Home || key == Qt::Key_End) {
    verticalScrollBar()->setValue(key == Qt::Key_Home ? 0 : verticalScrollBar()->maximum());
  } else {
    QAbstractScrollArea::keyPressEvent(event);
  }
}

}  // namespace opscope
