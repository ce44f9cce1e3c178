#pragma once

#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QTimer>

#include "views/controls/choice_row.h"
#include "views/page.h"
#include "views/pages/blocks/blocks_painter.h"
#include "views/state/view_state.h"

namespace opscope {

// A tiled product: a tile selects its slice, and a time cursor replays how the tiles were filled.
class BlocksPage final : public Page {
  Q_OBJECT

 public:
  explicit BlocksPage(ViewState& state, QWidget* parent = nullptr);

  BlocksLayout blocksLayout() const;
  bool busy() const override { return balanceJob_.busy(); }
  ViewOptions options() const override { return {state_.scope().unfiltered(), look_}; }
  void apply(const ViewOptions& options) override;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  QLayout* buildChoices();
  QLayout* buildReplay();
  void updateBalance();
  void moveCursor(int position);
  void showCursor(std::optional<Ticks> cursor);
  void togglePlaying();

  ViewState& state_;
  BlockMap map_;
  ThreadBalance balance_;
  BlocksLook look_;
  std::optional<QPointF> pointer_;
  QSlider* slider_ = new QSlider(Qt::Horizontal);
  ChoiceRow<BlocksLook::Colouring>* colouring_ = nullptr;
  QPushButton* path_ = nullptr;
  QLabel* time_ = nullptr;
  QPushButton* play_ = nullptr;
  QTimer playing_;
  LatestJob balanceJob_;
};

}  // namespace opscope
