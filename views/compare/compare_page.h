#pragma once

#include <QStackedWidget>

#include "views/cards/card_view.h"
#include "views/compare/compare_cards.h"
#include "views/page.h"

namespace opscope {

// The document must have a comparison.
class ComparePage final : public Page {
 public:
  explicit ComparePage(ViewState& state, QWidget* parent = nullptr);

  FigureRequest figure() const override;

 private:
  void refresh();
  void showTimelines(bool shown);

  ViewState& state_;
  CompareLook look_;
  CardView* cards_;
  QStackedWidget* faces_ = new QStackedWidget;
};

}  // namespace opscope
