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
  const std::shared_ptr<const Comparison>& comparison() const;
  QPushButton* makeGroupingButton();
  void setGrouping(std::optional<GroupBy> by);
  void refresh();
  void showAllRows(bool all);
  void showTimelines(bool shown);

  ViewState& state_;
  std::optional<GroupBy> by_;
  CompareLook look_;
  QPushButton* grouping_ = nullptr;  // Null if the runs can be compared only op by op.
  CardView* cards_;
  ChoiceRow<bool>* allRows_ = nullptr;
  ChoiceRow<bool>* timelines_ = nullptr;  // Null unless both sides have one.
  QStackedWidget* faces_ = new QStackedWidget;
};

}  // namespace opscope
