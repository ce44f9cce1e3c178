#include "views/pages/compare/compare_page.h"

#include <QMenu>

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/pages/compare/compare_spec.h"
#include "views/pages/compare/linked_timelines.h"

namespace opscope {
namespace {

constexpr size_t kRowsOnScreen = 16;

}  // namespace

ComparePage::ComparePage(ViewState& state, QWidget* parent) : Page(parent), state_(state), cards_(new CardView(state)) {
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
  if (!document.comparisonsByOwner.empty()) row->addWidget(grouping_ = makeGroupingButton());
  allRows_ = new ChoiceRow<bool>({{"Largest", false}, {"All", true}}, [this](bool all) { showAllRows(all); });
  row->addWidget(allRows_);
  if (document.baseline && document.hasTimeline()) {
    timelines_ = new ChoiceRow<bool>({{"Changes", false}, {"Timelines", true}}, [this](bool shown) {
      showTimelines(shown);
      setFocus();
    });
    row->addWidget(timelines_);
  }
  faces_->addWidget(cards_);
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(faces_, 1);
  setFocusProxy(cards_);
  connect(&state, &ViewState::scopeChanged, this, &ComparePage::refresh);
  const bool byOperator =
      document.comparison->fewKernelsMatch() && document.comparisonsByOwner.contains(GroupBy::Operator);
  setGrouping(byOperator ? std::optional(GroupBy::Operator) : std::nullopt);
}

const std::shared_ptr<const Comparison>& ComparePage::comparison() const {
  return CompareOptions{.by = by_}.comparisonIn(state_.document());
}

QPushButton* ComparePage::makeGroupingButton() {
  auto* menu = new QMenu(this);
  menu->addAction(titleOfRows(std::nullopt), this, [this] { setGrouping(std::nullopt); });
  for (const GroupBy by : kOwnerGroupings) {
    if (state_.document().comparisonsByOwner.contains(by))
      menu->addAction(titleOfRows(by), this, [this, by] { setGrouping(by); });
  }
  QPushButton* button = menuButton(menu);
  if (state_.document().comparison->fewKernelsMatch())
    button->setToolTip("Few of the two runs' kernels have the same names");
  return button;
}

void ComparePage::setGrouping(std::optional<GroupBy> by) {
  by_ = by;
  look_.opened = nullptr;
  if (grouping_ != nullptr) grouping_->setText("Compare by " + titleOfRows(by).toLower());
  refresh();
}

void ComparePage::refresh() {
  look_.filter = state_.scope().filter;
  cards_->setCards(compareCards(comparison(), look_));
}

void ComparePage::showAllRows(bool all) {
  look_.mostRows = all ? SIZE_MAX : kRowsOnScreen;
  refresh();
}

void ComparePage::showTimelines(bool shown) {
  if (shown && faces_->count() == 1) faces_->addWidget(new LinkedTimelines(state_));
  faces_->setCurrentIndex(shown ? 1 : 0);
  setFocusProxy(faces_->currentWidget());
}

ViewOptions ComparePage::options() const {
  CompareOptions own{
      .by = by_, .allRows = look_.mostRows != kRowsOnScreen, .timelines = faces_->currentWidget() != cards_};
  if (look_.opened != nullptr) own.openRow = static_cast<size_t>(look_.opened - comparison()->items.data()) + 1;
  return {{.filter = look_.filter}, own};
}

void ComparePage::apply(const ViewOptions& options) {
  const auto own = options.as<CompareOptions>();
  state_.setSearch(qt(options.scope.filter.text()));
  setGrouping(own.by);
  look_.opened = own.openedIn(*comparison());
  showAllRows(own.allRows);
  allRows_->setChosen(own.allRows);
  if (timelines_ == nullptr) return;
  showTimelines(own.timelines);
  timelines_->setChosen(own.timelines);
}

}  // namespace opscope
