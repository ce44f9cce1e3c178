#include "views/overview/overview_page.h"

#include "model/analysis/ranks/run.h"
#include "views/controls/widgets.h"
#include "views/overview/overview_cards.h"

namespace opscope {

OverviewPage::OverviewPage(ViewState& state, QWidget* parent) : ScopedPage(state, parent), cards_(new CardView(state)) {
  cards_->setAccessibleName("Overview");
  columnIn(this)->addWidget(cards_);
  setFocusProxy(cards_);
}

void OverviewPage::analyse() {
  job_.start(
      [document = state_.document(), scope = state_.scope()] {
        Summary summary = summarise(document.profile(), scope);
        if (document.run && !scope.range) addStraggler(*document.run, summary.findings);
        return summary;
      },
      [this](Summary summary) {
        summary_ = std::move(summary);
        cards_->setCards(overviewCards(state_.document(), state_.scope(), *summary_));
      });
}

std::optional<Figure> OverviewPage::figure() const {
  if (busy() || !summary_) return std::nullopt;
  return overviewFigure(state_.document(), state_.scope(), *summary_);
}

}  // namespace opscope
