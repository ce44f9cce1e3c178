#include "app/window/profile_view.h"

#include <QKeyEvent>

#include "app/window/scope_bar.h"
#include "app/window/settings.h"
#include "views/canvas/icons.h"
#include "views/controls/widgets.h"
#include "views/inspector/inspector.h"
#include "views/ops/ops_figures.h"

namespace opscope {
namespace {

struct PageSpec {
  const char* title;
  const char* icon;
  const char* key;  // A page keeps its key whichever other pages there are.
};

// In the order of ProfileView::Page.
constexpr std::array<PageSpec, 3> kPages = {
    {{"Timeline", "timeline", "Ctrl+2"}, {"Ops", "ops", "Ctrl+3"}, {"Blocks", "blocks", "Ctrl+5"}}};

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
  pages_->addWidget(timelineAndDrawer_);
  pages_->addWidget(new OpsPanel(state_, true));
  if (hasPage(Page::Blocks)) pages_->addWidget(blocks_ = new BlocksPage(state_));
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

  connect(timelineAndDrawer_, &QSplitter::splitterMoved, this, [this] {
    Settings::update(
        [&](Settings& settings) { settings.drawerShare = drawer_->height() / static_cast<double>(pages_->height()); });
  });
  connect(pagesAndInspector_, &QSplitter::splitterMoved, this,
          [this] { Settings::update([&](Settings& settings) { settings.inspectorWidth = inspector_->width(); }); });
  connect(&state_, &ViewState::revealSlice, this, [this](SliceId slice) {
    if (page() != Page::Timeline) showPage(Page::Timeline);
    timeline_->revealSlice(slice);
  });
  connect(&state_, &ViewState::scopeChanged, this, [this] {
    if (state_.area()) drawer_->show();
  });
  showPage(document.hasTimeline() ? Page::Timeline : Page::Ops);
}

// The views refer to the state, which as a member would go first.
ProfileView::~ProfileView() { delete pagesAndInspector_; }

QWidget* ProfileView::buildRail() {
  auto* rail = withKind(new QFrame, "rail");
  QBoxLayout* column = columnIn(rail, {7, 8, 7, 8}, 2);
  for (size_t index = 0; index < kPages.size(); ++index) {
    const auto page = static_cast<Page>(index);
    const auto show = [this, page] { showPage(page); };
    QPushButton* button = pageButtons_.emplace_back(textButton({}, "page", show));
    button->setIcon(themedIcon(kPages[index].icon));
    button->setCheckable(true);
    button->setAccessibleName(kPages[index].title);
    button->setToolTip(QString("%1 (%2)").arg(kPages[index].title, kPages[index].key));
    column->addWidget(button);
    if (!hasPage(page)) {
      button->hide();
    } else {
      addCommand(this, QString("Go to %1").arg(kPages[index].title), kPages[index].key, show);
    }
  }
  column->addStretch();
  return rail;
}

void ProfileView::addCommands() {
  addCommand(this, "Deselect, or leave the scope", "Esc", [this] { state_.deselect(); });
  addCommand(this, "Next hit", "F3", [this] { stepThrough(true); });
  addCommand(this, "Previous hit", "Shift+F3", [this] { stepThrough(false); });
}

bool ProfileView::hasPage(Page page) const {
  if (page == Page::Blocks) return !state_.profile().tiles.empty();
  return page == Page::Ops || state_.document().hasTimeline();
}

void ProfileView::showPage(Page page) {
  pages_->setCurrentIndex(static_cast<int>(page));
  for (int index = 0; index < pageButtons_.size(); ++index)
    pageButtons_[index]->setChecked(index == pages_->currentIndex());
  drawerButton_->setVisible(page == Page::Timeline);
  setFocusProxy(pages_->currentWidget());
  if (isVisible()) setFocus();
}

void ProfileView::stepThrough(bool forward) { state_.stepThrough(forward, timeline_->viewport().range().begin); }

std::optional<Figure> ProfileView::figure() const {
  if (page() == Page::Timeline) return timeline_->figure();
  if (page() == Page::Blocks) return blocks_->figure();
  if (!state_.report() || state_.busy()) return std::nullopt;
  return opsFigure(state_.profile(), state_.scope(), state_.report(), true);
}

void ProfileView::showEvent(QShowEvent* /*event*/) { applyLayout(); }

void ProfileView::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return event->ignore();
  stepThrough(!event->modifiers().testFlag(Qt::ShiftModifier));
}

void ProfileView::applyLayout() {
  const Settings settings = Settings::load();
  rail_->setFixedWidth(settings.railOpen ? 168 : 50);
  for (QPushButton* button : std::as_const(pageButtons_))
    button->setText(settings.railOpen ? ' ' + button->accessibleName() : QString());
  drawer_->setVisible(settings.drawerOpen);
  inspector_->setVisible(settings.inspectorOpen);
  layout()->activate();
  const int drawerHeight = qRound(settings.drawerShare * height());
  timelineAndDrawer_->setSizes({height() - drawerHeight, drawerHeight});
  pagesAndInspector_->setSizes({pagesAndInspector_->width() - settings.inspectorWidth - 1, settings.inspectorWidth});
}

}  // namespace opscope
