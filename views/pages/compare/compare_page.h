#pragma once

#include <QStackedWidget>

#include "views/cards/card_view.h"
#include "views/page.h"
#include "views/pages/compare/compare_cards.h"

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
