#pragma once

#include "views/cards/card_view.h"
#include "views/controls/choice_row.h"
#include "views/page.h"
#include "views/pages/ranks/ranks_cards.h"

namespace opscope {

// The document must have a run.
class RanksPage final : public Page {
 public:
  explicit RanksPage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;

 private:
  void showHeat(Heat heat);

  ViewState& state_;
  RanksLook look_;
  CardView* cards_;
  ChoiceRow<Heat>* heats_ = nullptr;  // Null where no collectives match, which leaves no choice.
};

}  // namespace opscope
