#include "views/pages/ranks/ranks_page.h"

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/pages/ranks/ranks_spec.h"
#include "views/state/view_state.h"

namespace opscope {

RanksPage::RanksPage(ViewState& state, QWidget* parent)
    : Page(parent),
      state_(state),
      look_{firstHeatOf(*state.document().run), state.document().openRanks},
      cards_(new CardView(state)) {
  const std::shared_ptr<const Run> run = state.document().run;
  cards_->setAccessibleName("Ranks");

  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 0}, 16);
  row->addWidget(plainLabel(qt(countOf(std::ssize(run->ranks), "rank")), "muted"), 1);
  if (look_.open.size() < run->ranks.size() && !std::ranges::all_of(run->ranks, &Rank::isDigest))
    row->addWidget(textButton("Open all", "flat", [&state] { emit state.allRanksRequested(); }));
  if (look_.shown == Heat::Late) {
    std::vector<ChoiceRow<Heat>::Choice> choices;
    choices.reserve(kHeats.size());
    for (const Heat heat : kHeats) choices.push_back({qt(titleOf(heat)), heat});
    row->addWidget(heats_ = new ChoiceRow<Heat>(choices, [this](Heat heat) { showHeat(heat); }));
  }
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);
  showHeat(look_.shown);
}

void RanksPage::showHeat(Heat heat) {
  look_.shown = heat;
  cards_->setCards(ranksCards(state_.document().run, look_));
}

ViewOptions RanksPage::options() const { return {.own = RanksOptions{look_.shown}}; }

void RanksPage::apply(const ViewOptions& options) {
  showHeat(options.as<RanksOptions>().heat.value_or(firstHeatOf(*state_.document().run)));
  if (heats_ != nullptr) heats_->setChosen(look_.shown);
}

}  // namespace opscope
