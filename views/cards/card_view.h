#pragma once

#include <QAbstractScrollArea>

#include "views/cards/card_grid.h"

namespace opscope {

// Cards that scroll. The left and right keys walk over what can be clicked, and Enter clicks it.
class CardView : public QAbstractScrollArea {
  Q_OBJECT

 public:
  explicit CardView(ViewState& state, QWidget* parent = nullptr);

  const Cards& cards() const { return cards_; }
  void setCards(Cards cards);
  // As last painted, in the viewport's coordinates.
  const std::vector<Canvas::Target>& targets() const { return targets_; }
  const std::vector<QRectF>& timePlots() const { return timePlots_; }

 protected:
  bool viewportEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;

  const std::optional<QPointF>& pointer() const { return pointer_; }

 private:
  void layOut();
  const Canvas::Target* targetAt(QPointF point) const;

  ViewState& state_;
  Cards cards_;
  CardGrid grid_{cards_, {}};
  std::optional<QPointF> pointer_;
  std::vector<Canvas::Target> targets_;
  std::vector<QRectF> timePlots_;
  std::optional<size_t> focused_;
  QStringList pointedTexts_;
};

}  // namespace opscope
