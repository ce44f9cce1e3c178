#include "app/window/profile_view.h"

#include <QKeyEvent>

#include "app/window/busy_sign.h"
#include "app/window/scope_bar.h"
#include "app/window/settings.h"
#include "app/window/sheets.h"
#include "views/canvas/icons.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/inspector/inspector.h"
#include "views/inspector/notes_list.h"
#include "views/pages/ops/ops_spec.h"
#include "views/pages/registry.h"
#include "views/pages/timeline/timeline_spec.h"
#include "views/state/op_menu.h"

namespace opscope {

ProfileView::ProfileView(const Document& document, QWidget* parent)
    : QWidget(parent),
      state_(document),
      timeline_(new TimelineView(state_)),
      predicted_(new PredictedTimeline(state_)),
      drawer_(new OpsPanel(state_, false)),
      inspector_(new QWidget) {
  QBoxLayout* side = columnIn(inspector_);
  side->addWidget(new Inspector(state_), 1);
  side->addWidget(new NotesList(state_));
  auto* scopeBar = new ScopeBar(state_);
  auto* centre = new QWidget;
  QBoxLayout* column = columnIn(centre);
  column->addWidget(scopeBar);
  column->addWidget(pages_, 1);
  const auto join = [](QSplitter* splitter, QWidget* first, QWidget* second) {
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->setFocusProxy(first);
  };
  auto* timelines = new QWidget;
  QBoxLayout* stacked = columnIn(timelines);
  stacked->addWidget(timeline_, 1);
  stacked->addWidget(predicted_, 1);
  timelines->setFocusProxy(timeline_);
  join(timelineAndDrawer_, timelines, drawer_);
  join(pagesAndInspector_, centre, inspector_);
  pagesAndInspector_->setStretchFactor(0, 1);
  // The timeline is always there, since any page may reveal a slice on it.
  madePages_[&kTimelineView] = timeline_;
  pages_->addWidget(timelineAndDrawer_);
  QBoxLayout* row = rowIn(this);
  row->addWidget(rail_ = buildRail());
  row->addWidget(pagesAndInspector_, 1);

  const auto addToggle = [&](QWidget* owner, const QString& name, const char* key, bool Settings::* flag) {
    return addCommand(owner, "Show or hide the " + name, key, [this, flag] {
      Settings::update([&](Settings& settings) { settings.*flag = !(settings.*flag); });
      applyLayout();
    });
  };
  addToggle(this, "list of pages", "Ctrl+B", &Settings::railOpen);
  QAction* drawer = addToggle(timeline_, "table of ops", "Q", &Settings::drawerOpen);
  QAction* inspector = addToggle(this, "inspector", "I", &Settings::inspectorOpen);
  scopeBar->addAtRight(new BusySign([this] { return state_.busy() || pageIsBusy(); }));
  scopeBar->addAtRight(drawerButton_ = iconButton("drawer", "Table of ops (Q)", [drawer] { drawer->trigger(); }));
  scopeBar->addAtRight(iconButton("inspector", "Inspector (I)", [inspector] { inspector->trigger(); }));
  addCommands();

  sizesSettled_.setSingleShot(true);
  sizesSettled_.setInterval(200);
  connect(&sizesSettled_, &QTimer::timeout, this, &ProfileView::rememberSizes);
  for (const QSplitter* splitter : {timelineAndDrawer_, pagesAndInspector_}) {
    connect(splitter, &QSplitter::splitterMoved, &sizesSettled_, qOverload<>(&QTimer::start));
  }
  connect(&state_, &ViewState::revealSlice, this, [this](SliceId slice) {
    if (!isOn(kTimelineView)) showPage(kTimelineView);
    timeline_->revealSlice(slice);
  });
  connect(&state_, &ViewState::scopeChanged, this, [this] {
    if (state_.area()) drawer_->show();
  });
  connect(&state_, &ViewState::revealPlace, this, &ProfileView::revealPlace);
  state_.pastQueries = [] { return Settings::load().queries; };
  connect(&state_, &ViewState::noteShown, inspector_, &QWidget::show);
  connect(&state_, &ViewState::queryRan, this,
          [](const QString& query) { Settings::update([&](Settings& settings) { settings.addQuery(query); }); });
  connect(&state_, &ViewState::notice, this, [this](const QString& text) { showToast(*window(), text); });
  // For the tables' column of time on the path, but only once they have their first rows.
  if (document.offersPathUnasked())
    connect(&state_, &ViewState::reportChanged, &state_, &ViewState::loadPath, Qt::SingleShotConnection);
  showPage(*allPages().front());
}

// The views refer to the state, which as a member would go first.
ProfileView::~ProfileView() { delete pagesAndInspector_; }

QWidget* ProfileView::buildRail() {
  auto* rail = withKind(new QFrame, "rail");
  QBoxLayout* column = columnIn(rail, {7, 8, 7, 8}, 2);
  for (const ViewSpec* spec : allPages()) {
    if (!hasPage(*spec)) continue;
    const auto show = [this, spec] { showPage(*spec); };
    QPushButton* button = pageButtons_[spec] = textButton({}, "page", show);
    button->setIcon(themedIcon(qt(spec->id)));
    button->setCheckable(true);
    button->setAccessibleName(spec->title);
    button->setToolTip(QString("%1 (%2)").arg(spec->title, spec->window.key));
    column->addWidget(button);
    addCommand(this, QString("Go to %1").arg(spec->title), spec->window.key, show);
  }
  column->addStretch();
  return rail;
}

void ProfileView::addCommands() {
  addCommand(this, "Deselect, or leave the scope", "Esc", [this] { state_.deselect(); });
  if (state_.document().hasTimeline() && !state_.profile().stepsChosenAutomatically)
    addCommand(this, kAutomaticSteps, "", [this] { emit state_.stepsRequested({}); });
  addCommand(this, "Add a note", "T", [this] { state_.requestNote(); });
  addCommand(this, "Next note", "J", [this] { state_.walkNotes(true); });
  addCommand(this, "Previous note", "Shift+J", [this] { state_.walkNotes(false); });
  addCommand(this, "Next hit", "F3", [this] { stepThrough(true); });
  addCommand(this, "Previous hit", "Shift+F3", [this] { stepThrough(false); });
}

std::pair<const ViewSpec*, ViewOptions> ProfileView::table() const {
  if (isOn(kTimelineView)) return {&kOpsView, drawer_->options()};
  return {page_, options()};
}

void ProfileView::revealPlace(Evidence::Place place, const QString& pattern) {
  const Views views = allViews();
  const auto page = std::ranges::find_if(views, [&](const ViewSpec* view) { return view->window.shows == place; });
  if (page == views.end() || !hasPage(**page)) {
    if (state_.profile().isTotals()) emit state_.notice("That needs slices, and a digest has none. Open the trace.");
    return;
  }
  showPage(**page);
  madePages_[*page]->showOnly(pattern);
}

Page& ProfileView::pageOf(const ViewSpec& view) {
  Page*& widget = madePages_[&view];
  if (widget == nullptr) pages_->addWidget(widget = view.window.make(state_));
  return *widget;
}

void ProfileView::showPage(const ViewSpec& page) {
  Page* widget = &pageOf(*(page_ = &page));
  const bool withDrawer = widget == timeline_;
  pages_->setCurrentWidget(withDrawer ? static_cast<QWidget*>(timelineAndDrawer_) : widget);
  for (const auto& [view, button] : pageButtons_) button->setChecked(view == page_);
  drawerButton_->setVisible(withDrawer);
  setFocusProxy(pages_->currentWidget());
  if (isVisible()) setFocus();
}

void ProfileView::stepThrough(bool forward) { state_.stepThrough(forward, timeline_->viewport().range().begin); }

void ProfileView::showEvent(QShowEvent* /*event*/) { applyLayout(); }

void ProfileView::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return event->ignore();
  stepThrough(!event->modifiers().testFlag(Qt::ShiftModifier));
}

void ProfileView::rememberSizes() {
  Settings::update([&](Settings& settings) {
    if (drawer_->isVisible()) settings.drawerShare = drawer_->height() / static_cast<double>(pages_->height());
    if (inspector_->isVisible()) settings.inspectorWidth = inspector_->width();
  });
}

void ProfileView::applyLayout() {
  const Settings settings = Settings::load();
  rail_->setFixedWidth(settings.railOpen ? 168 : 50);
  for (const auto& [view, button] : pageButtons_)
    button->setText(settings.railOpen ? ' ' + button->accessibleName() : QString());
  drawer_->setVisible(settings.drawerOpen);
  inspector_->setVisible(settings.inspectorOpen);
  layout()->activate();
  const int drawerHeight = qRound(settings.drawerShare * height());
  timelineAndDrawer_->setSizes({height() - drawerHeight, drawerHeight});
  pagesAndInspector_->setSizes({pagesAndInspector_->width() - settings.inspectorWidth - 1, settings.inspectorWidth});
}

}  // namespace opscope
