#include "views/pages/ops/ops_panel.h"

#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QMouseEvent>
#include <QPointer>
#include <QStyle>

#include "model/sql/guide.h"
#include "model/tables/op_columns.h"
#include "model/text/names.h"
#include "views/canvas/icons.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/op_columns.h"
#include "views/controls/picker.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"
#include "views/pages/ops/breakdown_painter.h"
#include "views/pages/ops/ops_spec.h"

namespace opscope {
namespace {

// A click on a bar searches for its ops.
class BreakdownView final : public QWidget {
 public:
  explicit BreakdownView(ViewState& state) : state_(state) {
    setAccessibleName("Breakdown of self time");
    setMouseTracking(true);
    connect(&state, &ViewState::reportChanged, this, &BreakdownView::layOut);
  }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { layOut(); }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    layout_.paint(painter, currentTheme(), hovered_);
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    const auto isUnder = [&](const auto& part) { return part.rect.contains(event->position()); };
    const auto bar = std::ranges::find_if(layout_.bars(), isUnder);
    const auto tile = std::ranges::find_if(layout_.tiles(), isUnder);
    hovered_ = bar == layout_.bars().end() || bar->query.isEmpty() ? nullptr : &*bar;
    setCursor(hovered_ != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setToolTip(tile == layout_.tiles().end() ? QString() : tile->headline.explanation);
    update();
  }

  void mousePressEvent(QMouseEvent* event) override {
    mouseMoveEvent(event);
    if (hovered_ != nullptr) state_.setSearch(state_.searchText() == hovered_->query ? QString() : hovered_->query);
  }

  void leaveEvent(QEvent* /*event*/) override {
    hovered_ = nullptr;
    update();
  }

 private:
  void layOut() {
    if (!state_.report()) return;
    hovered_ = nullptr;
    layout_ = BreakdownLayout(state_.profile(), *state_.report(), rect().adjusted(kCardPadding, 4, -kCardPadding, 0),
                              kOpClasses.size());
    // It never shrinks, so that the table stays put while a search is typed.
    setFixedHeight(std::max(minimumHeight(), layout_.height() + 12));
    update();
  }

  ViewState& state_;
  BreakdownLayout layout_{state_.profile(), {}, {}, 1};
  const BreakdownLayout::Bar* hovered_ = nullptr;
};

}  // namespace

OpsPanel::OpsPanel(ViewState& state, bool withBreakdown, QWidget* parent)
    : Page(parent),
      state_(state),
      table_(new OpTable(state)),
      sections_(rowIn(nullptr, {}, 4)),
      coverage_(plainLabel({}, "muted")),
      grouping_(menuButton(new QMenu(this))) {
  QMenu* menu = grouping_->menu();
  for (const GroupBy by : kGroupings) {
    if (isUseful(by, state.profile())) menu->addAction(qt(titleOf(by)), this, [this, by] { state_.setGrouping(by); });
  }

  if (isUseful(GroupBy::Argument, state.profile())) {
    menu->addAction("An argument…", this, [this] { chooseArgument(false); });
    menu->addSeparator();
    menu->addAction("Show or hide an argument's column…", this, [this] { chooseArgument(true); });
  }

  QBoxLayout* choices = rowIn(nullptr, withBreakdown ? QMargins(16, 10, 16, 6) : QMargins(8, 6, 8, 0));
  choices->addLayout(sections_);
  choices->addStretch();
  coverage_->setToolTip("Of the self time in this table. The rows in brackets say why the rest has none.");
  choices->addWidget(coverage_);
  choices->addSpacing(8);
  if (withBreakdown && state.document().hasTimeline())
    choices->addWidget(textButton("List the calls", "flat", [this] { listCalls(); }));
  choices->addWidget(grouping_);
  QBoxLayout* layout = columnIn(this);
  layout->addLayout(choices);
  if (withBreakdown) layout->addWidget(new BreakdownView(state));
  layout->addWidget(table_, 1);
  setFocusProxy(table_);

  for (const Section section : sectionsOf(state.profile())) {
    QPushButton* button = textButton(qt(titleOf(section)), "flat", [this, section] {
      chooseSection(section);
      showChoices();
    });
    button->setCheckable(true);
    sections_->addWidget(button);
  }
  connect(&state, &ViewState::reportChanged, this, &OpsPanel::showChoices);
  showChoices();
}

ViewOptions OpsPanel::options() const {
  const QHeaderView& header = *table_->horizontalHeader();
  OpsOptions own{.sorting = OpsOptions::Sorting{header.sortIndicatorSection(), header.sortIndicatorOrder()}};
  if (const auto& report = state_.report()) {
    own.section = report->section;
    own.by = report->by;
    own.arguments = report->arguments;
  }
  return {state_.scope(), own};
}

void OpsPanel::apply(const ViewOptions& options) {
  const auto own = options.as<OpsOptions>();
  state_.setScope(options.scope);
  state_.setSection(own.section);
  state_.setGrouping(own.by);
  state_.setShownArguments(own.arguments);

  const OpsOptions::Sorting sorting = own.sorting.value_or(OpsOptions::Sorting{OpColumns::kSelf, Qt::DescendingOrder});
  table_->sortByColumn(sorting.column, sorting.order);
}

void OpsPanel::chooseSection(Section section) {
  const auto& report = state_.report();
  if (!report || std::ranges::count(report->available, section) > 0) return state_.setSection(section);
  const Scope scope = state_.scope();
  const bool launchesSome =
      section == Section::DeviceOps && scope.range && !scope.byLaunch &&
      !state_.document().index().launched.slicesOf(state_.profile(), *scope.range, scope.tracks).empty();
  if (launchesSome) {
    state_.scopeByLaunch(true);
    return emit state_.notice("No device ops lie in the selection, so these are the ones that it launched.");
  }
  emit state_.notice(QString("No %1 %2. Esc widens the scope.")
                         .arg(qt(titleOf(section)).toLower(),
                              scope.filter.empty() ? "lie in the selection" : "match the search in this scope"));
}

void OpsPanel::chooseArgument(bool forColumn) {
  state_.withArgumentNames(this, [=, this](const std::vector<std::string>& names) {
    std::vector<Picker::Choice> choices;
    for (const std::string& name : names) {
      std::vector<std::string> shown = state_.shownArguments();
      const bool wasShown = std::erase(shown, name) > 0;
      if (!wasShown) shown.push_back(name);
      choices.push_back({lineOf(name), forColumn && wasShown ? "hide" : "", [=, state = QPointer(&state_)] {
                           if (state) forColumn ? state->setShownArguments(shown) : state->setGrouping(Grouping(name));
                         }});
    }
    if (choices.empty()) return emit state_.notice("This profile's calls have no arguments.");
    new Picker(window(), forColumn ? "Show or hide the column of" : "Group by", std::move(choices));
  });
}

void OpsPanel::listCalls() {
  if (const auto& report = state_.report())
    emit state_.revealPlace(Evidence::Place::Query, qt(sql::queryForCalls(state_.profile(), state_.scope(),
                                                                          {report->section}, report->arguments)));
}

void OpsPanel::showChoices() {
  const auto& report = state_.report();
  if (!report) return;
  int place = 0;
  for (const Section section : sectionsOf(state_.profile())) {
    auto* button = static_cast<QPushButton*>(sections_->itemAt(place++)->widget());
    button->setChecked(section == report->section);
    button->setProperty("vacant", std::ranges::count(report->available, section) == 0);
    button->style()->polish(button);
  }
  coverage_->setText(qt(coverageText(report->rows, report->by)));
  const QString title = withoutMnemonics(lineOf(truncated(titleOf(report->by), 32)));
  grouping_->setText("Group by " + (report->by == GroupBy::Argument ? title : title.toLower()));
}

}  // namespace opscope
