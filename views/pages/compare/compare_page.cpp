#include "views/pages/compare/compare_page.h"

#include "views/canvas/shapes.h"
#include "views/controls/widgets.h"
#include "views/pages/compare/linked_timelines.h"

namespace opscope {

ComparePage::ComparePage(ViewState& state, QWidget* parent) : Page(parent), state_(state), cards_(new CardView(state)) {
  constexpr size_t kRowsOnScreen = 16;
  const Document& document = state.document();
  look_.mostRows = kRowsOnScreen;
  look_.open = [this](const ComparedItem* row) {
    look_.opened = look_.opened == row ? nullptr : row;
    refresh();
  };
  cards_->setAccessibleName("Comparison");

  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 0}, 16);
  row->addWidget(elidedLabel(sidesOf(*document.comparison)), 1);
  if (document.comparison->baselineFiles.size() == 1) {
    const auto swap = [&state] { emit state.swapRequested(); };
    row->addWidget(textButton("Swap", "", swap));
    addCommand(this, "Swap the baseline and the new run", "X", swap);
  }
  row->addWidget(choiceRow({"Largest", "All"}, [this](int choice) {
    look_.mostRows = choice == 0 ? kRowsOnScreen : SIZE_MAX;
    refresh();
  }));
  if (document.baseline && document.hasTimeline())
    row->addWidget(choiceRow({"Changes", "Timelines"}, [this](int choice) { showTimelines(choice == 1); }));
  faces_->addWidget(cards_);
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(faces_, 1);
  setFocusProxy(cards_);
  connect(&state, &ViewState::scopeChanged, this, &ComparePage::refresh);
  refresh();
}

void ComparePage::refresh() {
  look_.filter = state_.scope().filter;
  cards_->setCards(compareCards(state_.document().comparison, look_));
}

void ComparePage::showTimelines(bool shown) {
  if (shown && faces_->count() == 1) faces_->addWidget(new LinkedTimelines(state_));
  faces_->setCurrentIndex(shown ? 1 : 0);
  setFocusProxy(faces_->currentWidget());
  setFocus();
}

FigureRequest ComparePage::figure() const {
  FigureRequest request{View::Compare, {.filter = look_.filter}};
  if (look_.opened != nullptr)
    request.focus = static_cast<uint32_t>(look_.opened - state_.document().comparison->items.data()) + 1;
  return request;
}

}  // namespace opscope
