#pragma once

#include <memory>
#include <optional>

#include "views/cards/card_view.h"
#include "views/controls/flat_table.h"
#include "views/page.h"
#include "views/pages/steps/step_table.h"
#include "views/state/view_state.h"

namespace opscope {

// The cards over a table of all steps. A click holds a step against the median; a double-click goes to it.
class StepsPage final : public Page {
 public:
  explicit StepsPage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;
  bool busy() const override { return stepsJob_.busy() || focusJob_.busy(); }

 private:
  void setFocusedStep(std::optional<size_t> index);

  ViewState& state_;
  CardView* cards_;
  FlatTable* table_ = new FlatTable;
  StepTableModel* rows_;
  std::shared_ptr<const AllSteps> steps_;
  std::optional<size_t> chosen_;

  bool marking_ = false;  // The table's selection follows the focus, and is not the user's.
  LatestJob stepsJob_;
  LatestJob focusJob_;
};

}  // namespace opscope
