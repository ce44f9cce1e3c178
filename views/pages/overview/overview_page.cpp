#include "views/pages/overview/overview_page.h"

#include "model/session/document_summary.h"
#include "views/controls/widgets.h"
#include "views/pages/overview/overview_cards.h"

namespace opscope {

OverviewPage::OverviewPage(ViewState& state, QWidget* parent) : ScopedPage(state, parent), cards_(new CardView(state)) {
  cards_->setAccessibleName("Overview");
  columnIn(this)->addWidget(cards_);
  setFocusProxy(cards_);
}

void OverviewPage::analyse() {
  job_.start([document = state_.document(), scope = state_.scope()] { return summaryOf(document, scope); },
             [this](Summary summary) {
               showSummary(std::move(summary));
               // A replay takes about as long as the load, so the prices come later.
               if (canBePriced(state_.document(), state_.scope(), *summary_))
                 job_.start([document = state_.document(), scope = state_.scope(),
                             unpriced = *summary_] { return withPrices(document, scope, unpriced); },
                            [this](Summary priced) { showSummary(std::move(priced)); });
             });
}

void OverviewPage::showSummary(Summary summary) {
  summary_ = std::move(summary);
  cards_->setCards(overviewCards(state_.document(), state_.scope(), *summary_));
}

}  // namespace opscope
