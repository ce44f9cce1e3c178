#pragma once

#include <QStackedWidget>

#include "views/cards/card_view.h"
#include "views/controls/choice_row.h"
#include "views/page.h"
#include "views/pages/compare/compare_cards.h"

namespace opscope {

// The document must have a comparison.
class ComparePage final : public Page {
 public:
  explicit ComparePage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;

 private:
  void refresh();
  void showAllRows(bool all);
  void showTimelines(bool shown);

  ViewState& state_;
  CompareLook look_;
  CardView* cards_;
  ChoiceRow<bool>* allRows_ = nullptr;
  ChoiceRow<bool>* timelines_ = nullptr;  // Null unless both sides have one.
  QStackedWidget* faces_ = new QStackedWidget;
};

}  // namespace opscope
