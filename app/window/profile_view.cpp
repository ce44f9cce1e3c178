#include "app/window/profile_view.h"

#include <QKeyEvent>

#include "app/window/scope_bar.h"
#include "app/window/settings.h"
#include "app/window/sheets.h"
#include "views/canvas/icons.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/inspector/inspector.h"
#include "views/pages/blocks/blocks_page.h"
#include "views/pages/compare/compare_page.h"
#include "views/pages/flame/flame_page.h"
#include "views/pages/metrics/metrics_page.h"
#include "views/pages/overview/overview_page.h"
#include "views/pages/ranks/ranks_page.h"
#include "views/pages/roofline/roofline_page.h"
#include "views/pages/timeline/timeline_page.h"

namespace opscope {
namespace {

struct PageSpec {
  View view;  // Its id names the icon.
  const char* title;
  const char* key;                  // A page keeps its key whichever other pages there are.
  Page* (*make)(ViewState& state);  // Null for the timeline, which is always there.
};

template <typename Kind>
Page* make(ViewState& state) {
  return new Kind(state);
}

constexpr auto kPages = std::to_array<PageSpec>({
    {View::Overview, "Overview", "Ctrl+1", make<OverviewPage>},
    {View::Timeline, "Timeline", "Ctrl+2", nullptr},
    {View::Ops, "Ops", "Ctrl+3", [](ViewState& state) -> Page* { return new OpsPanel(state, true); }},
    {View::Flame, "Flame", "Ctrl+4", make<FlamePage>},
    {View::Blocks, "Blocks", "Ctrl+5", make<BlocksPage>},
    {View::Metrics, "Metrics", "Ctrl+6", make<MetricsPage>},
    {View::Roofline, "Roofline", "Ctrl+7", make<RooflinePage>},
    {View::Ranks, "Ranks", "Ctrl+8", make<RanksPage>},
    {View::Compare, "Compare", "Ctrl+9", make<ComparePage>},
});

}  // namespace

ProfileView::ProfileView(const Document& document, QWidget* parent)
    : QWidget(parent),
      state_(document),
      timeline_(new TimelineView(state_)),
      drawer_(new OpsPanel(state_, false)),
      inspector_(new Inspector(state_)) {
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
  join(timelineAndDrawer_, timeline_, drawer_);
  join(pagesAndInspector_, centre, inspector_);
  pagesAndInspector_->setStretchFactor(0, 1);
  pages_->addWidget(madePages_[View::Timeline] = new TimelinePage(*timeline_, timelineAndDrawer_));
  QBoxLayout* row = rowIn(this);
  row->addWidget(rail_ = buildRail());
  row->addWidget(pagesAndInspector_, 1);

  const auto addToggle = [&](QWidget* owner, const QString& name, const char* key, bool Settings::* flag) {
    return addCommand(owner, "Show or hide the " + name, key, [this, flag] {
      Settings::update([&](Settings& settings) { settings.*flag = !(settings.*flag); });
      applyLayout();
    });
  };
  addToggle(this, "rail", "Ctrl+B", &Settings::railOpen);
  QAction* drawer = addToggle(timeline_, "drawer", "Q", &Settings::drawerOpen);
  QAction* inspector = addToggle(this, "inspector", "I", &Settings::inspectorOpen);
  scopeBar->addAtRight(drawerButton_ = iconButton("drawer", "Ops drawer (Q)", [drawer] { drawer->trigger(); }));
  scopeBar->addAtRight(iconButton("inspector", "Inspector (I)", [inspector] { inspector->trigger(); }));
  addCommands();

  sizesSettled_.setSingleShot(true);
  sizesSettled_.setInterval(200);
  connect(&sizesSettled_, &QTimer::timeout, this, &ProfileView::rememberSizes);
  for (const QSplitter* splitter : {timelineAndDrawer_, pagesAndInspector_}) {
    connect(splitter, &QSplitter::splitterMoved, &sizesSettled_, qOverload<>(&QTimer::start));
  }
  connect(&state_, &ViewState::revealSlice, this, [this](SliceId slice) {
    if (page() != View::Timeline) showPage(View::Timeline);
    timeline_->revealSlice(slice);
  });
  connect(&state_, &ViewState::scopeChanged, this, [this] {
    if (state_.area()) drawer_->show();
  });
  connect(&state_, &ViewState::revealPlace, this, &ProfileView::revealPlace);
  connect(&state_, &ViewState::notice, this, [this](const QString& text) { showToast(*window(), text); });
  showPage(View::Overview);
}

// The views refer to the state, which as a member would go first.
ProfileView::~ProfileView() { delete pagesAndInspector_; }

QWidget* ProfileView::buildRail() {
  auto* rail = withKind(new QFrame, "rail");
  QBoxLayout* column = columnIn(rail, {7, 8, 7, 8}, 2);
  for (const PageSpec& spec : kPages) {
    if (!hasPage(spec.view)) continue;
    const auto show = [this, page = spec.view] { showPage(page); };
    QPushButton* button = pageButtons_[spec.view] = textButton({}, "page", show);
    button->setIcon(themedIcon(qt(idOf(spec.view))));
    button->setCheckable(true);
    button->setAccessibleName(spec.title);
    button->setToolTip(QString("%1 (%2)").arg(spec.title, spec.key));
    column->addWidget(button);
    addCommand(this, QString("Go to %1").arg(spec.title), spec.key, show);
  }
  column->addStretch();
  return rail;
}

void ProfileView::addCommands() {
  addCommand(this, "Deselect, or leave the scope", "Esc", [this] { state_.deselect(); });
  addCommand(this, "Next hit", "F3", [this] { stepThrough(true); });
  addCommand(this, "Previous hit", "Shift+F3", [this] { stepThrough(false); });
}

bool ProfileView::hasPage(View page) const { return hasData(page, state_.document()); }

void ProfileView::revealPlace(Evidence::Place place, const QString& metrics) {
  // In the order of Evidence::Place.
  const View page =
      std::array{View::Timeline, View::Ops, View::Blocks, View::Metrics, View::Ranks}[static_cast<size_t>(place)];
  if (!hasPage(page)) {
    if (state_.profile().digested) emit state_.notice("That needs slices, and a digest has none. Open the trace.");
    return;
  }
  showPage(page);
  if (page == View::Metrics) static_cast<MetricsPage*>(madePages_[page])->showOnly(metrics);
}

void ProfileView::showPage(View page) {
  Page*& widget = madePages_[page_ = page];
  if (widget == nullptr) pages_->addWidget(widget = std::ranges::find(kPages, page, &PageSpec::view)->make(state_));
  pages_->setCurrentWidget(widget);
  for (const auto& [view, button] : pageButtons_) button->setChecked(view == page);
  drawerButton_->setVisible(page == View::Timeline);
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
