#pragma once

#include "views/cards/card_view.h"
#include "views/page.h"
#include "views/pages/ranks/ranks_cards.h"

namespace opscope {

// The document must have a run.
class RanksPage final : public Page {
 public:
  explicit RanksPage(ViewState& state, QWidget* parent = nullptr);

  FigureRequest figure() const override;

 private:
  ViewState& state_;
  RanksLook look_;
  CardView* cards_;
};

}  // namespace opscope
