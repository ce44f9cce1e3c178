#pragma once

#include "model/analysis/summary/summary.h"
#include "views/cards/card_view.h"
#include "views/scoped_page.h"

namespace opscope {

class OverviewPage final : public ScopedPage {
  Q_OBJECT

 public:
  explicit OverviewPage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override { return {state_.scope()}; }
  void apply(const ViewOptions& options) override { state_.setScope(options.scope); }

 private:
  void analyse() override;
  void showSummary(Summary summary);

  CardView* cards_;
  std::optional<Summary> summary_;
};

}  // namespace opscope
