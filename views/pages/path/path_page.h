#pragma once

#include "views/cards/card_view.h"
#include "views/page.h"
#include "views/pages/path/path_cards.h"
#include "views/state/view_state.h"

namespace opscope {

// The critical path and the ranked changes, under the sliders of those that are being tried.
class PathPage final : public Page {
 public:
  explicit PathPage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;
  bool busy() const override { return suggestionsJob_.busy() || predictionJob_.busy(); }

 private:
  void takePath();
  void predict();
  void refresh();

  ViewState& state_;
  CardView* cards_;
  PathStudy study_;
  LatestJob suggestionsJob_;
  LatestJob predictionJob_;
};

}  // namespace opscope
