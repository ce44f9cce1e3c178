#include "views/pages/steps/steps_page.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSplitter>

#include "views/controls/widgets.h"
#include "views/pages/steps/steps_cards.h"
#include "views/pages/steps/steps_spec.h"

namespace opscope {

StepsPage::StepsPage(ViewState& state, QWidget* parent)
    : Page(parent), state_(state), cards_(new CardView(state)), rows_(new StepTableModel(state.profile(), this)) {
  cards_->setAccessibleName("Steps");
  table_->setAccessibleName("All steps");
  table_->setModel(rows_);
  QHeaderView& header = *table_->horizontalHeader();
  header.setDefaultSectionSize(84);
  header.setSectionResizeMode(0, QHeaderView::Stretch);
  header.setSortIndicator(0, Qt::AscendingOrder);
  table_->setSortingEnabled(true);
  table_->setToolTip("Click a step to hold it against the median. Double-click to go to it.");

  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->addWidget(cards_);
  splitter->addWidget(table_);
  splitter->setHandleWidth(1);
  splitter->setChildrenCollapsible(false);
  splitter->setSizes({3000, 1000});
  columnIn(this)->addWidget(splitter);
  setFocusProxy(table_);

  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
    if (!rows.isEmpty() && !marking_) setFocusedStep(rows_->stepAt(rows[0].top()));
  });
  const auto goTo = [this](const QModelIndex& index) {
    if (index.isValid()) state_.show({.step = steps_->report.steps[rows_->stepAt(index.row())].step});
  };
  connect(table_, &QAbstractItemView::doubleClicked, this, goTo);
  table_->addAction(QString(), QKeySequence(Qt::Key_Return), [this, goTo] { goTo(table_->currentIndex()); })
      ->setShortcutContext(Qt::WidgetShortcut);
  stepsJob_.start([document = state.document()] { return std::make_shared<const AllSteps>(allStepsOf(document)); },
                  [this](std::shared_ptr<const AllSteps> steps) {
                    rows_->setSteps(steps_ = std::move(steps));
                    setFocusedStep(chosen_);
                  });
}

void StepsPage::setFocusedStep(std::optional<size_t> index) {
  chosen_ = index;
  if (!steps_) return;
  focusJob_.start([document = state_.document(), steps = steps_, index] { return focusOn(document, *steps, index); },
                  [this](const StepInFocus& focus) {
                    const auto choose = [this](ViewState& state, const Step& step) {
                      setFocusedStep(static_cast<size_t>(&step - state.profile().steps.data()));
                    };
                    cards_->setCards(stepsCards(state_.profile(), *steps_, focus, choose));
                    const QScopedValueRollback marking(marking_, true);
                    table_->setCurrentIndex(
                        rows_->index(rows_->rowOf(static_cast<size_t>(focus.step - steps_->report.steps.data())), 0));
                  });
}

ViewOptions StepsPage::options() const {
  const QHeaderView& header = *table_->horizontalHeader();
  return {{}, StepsOptions{chosen_, header.sortIndicatorSection(), header.sortIndicatorOrder()}};
}

void StepsPage::apply(const ViewOptions& options) {
  const auto own = options.as<StepsOptions>();
  table_->sortByColumn(own.sortColumn, own.sortOrder);
  setFocusedStep(own.focus);
}

}  // namespace opscope
