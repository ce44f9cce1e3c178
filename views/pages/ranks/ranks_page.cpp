#include "views/pages/ranks/ranks_page.h"

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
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
  if (look_.shown == Heat::Late) {
    QStringList titles;
    for (const Heat heat : kHeats) titles << qt(titleOf(heat));
    row->addWidget(choiceRow(titles, [this, run](int choice) {
      look_.shown = kHeats[static_cast<size_t>(choice)];
      cards_->setCards(ranksCards(run, look_));
    }));
  }
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);
  cards_->setCards(ranksCards(run, look_));
}

FigureRequest RanksPage::figure() const { return {.view = View::Ranks, .heat = look_.shown}; }

}  // namespace opscope
