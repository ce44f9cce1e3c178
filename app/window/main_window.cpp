#include "app/window/main_window.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QPointer>

#include "app/window/file_dialogs.h"
#include "app/window/own_classes.h"
#include "app/window/settings.h"
#include "app/window/sheets.h"
#include "app/window/start_page.h"
#include "app/window/watched_folder.h"
#include "model/analysis/ops/merge.h"
#include "model/text/numbers.h"
#include "views/canvas/icons.h"
#include "views/canvas/paths.h"
#include "views/canvas/text.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

QStringList localPathsIn(const QMimeData& data) {
  QStringList paths;
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile()) paths << pathOf(url);
  }
  return paths;
}

void switchTheme() {
  const bool dark = !currentTheme().isDark;
  Settings::update([&](Settings& settings) { settings.dark = dark; });
  applyTheme(dark ? Theme::dark() : Theme::light());
}

}  // namespace

MainWindow::MainWindow() {
  const Settings settings = Settings::load();
  applyTheme(settings.dark ? Theme::dark() : Theme::light());
  setWindowIcon(themedIcon("opscope"));
  setAcceptDrops(true);
  setFocusPolicy(Qt::ClickFocus);
  setMinimumSize(900, 600);
  if (!restoreGeometry(settings.geometry)) resize(1440, 900);

  auto* start = new StartPage;
  connect(start, &StartPage::browseRequested, this, [this] { browse(QFileDialog::ExistingFiles); });
  connect(start, &StartPage::openRequested, this, [this](const QString& path) { open({path}); });
  contents_->addWidget(start);
  QBoxLayout* column = columnIn(this);
  column->addWidget(buildBar());
  column->addWidget(contents_, 1);
  addCommands();
  showCurrentTab();
  LatestJob::onOutOfMemory = [window = QPointer(this)] {
    if (window)
      showToast(*window, "There is not enough memory to work this out. Close other profiles, or select less.");
  };
}

QWidget* MainWindow::buildBar() {
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  tabs_->setMovable(true);
  tabs_->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
  tabs_->setElideMode(Qt::ElideMiddle);
  tabs_->setFocusPolicy(Qt::NoFocus);
  tabs_->setAccessibleName("Open profiles");
  connect(tabs_, &QTabBar::currentChanged, this, &MainWindow::showCurrentTab);
  connect(tabs_, &QTabBar::currentChanged, this, &MainWindow::followOwnClasses);
  connect(search_, &SearchField::commandsRequested, this, [this] { showCommandPalette(*this); });
  search_->setFixedWidth(380);
  search_->setAcceptDrops(false);
  warnings_ = textButton({}, "alert", [this] { showWarnings(*this, currentView()->state().profile()); });
  warnings_->setIcon(themedIcon("warning", QPalette::BrightText));
  export_ = textButton(" Export", "", [this] { sharing_.exportFigure(*currentTab()); });
  export_->setIcon(themedIcon("export"));
  export_->setToolTip("Save this view as a picture (Ctrl+E)");
  auto* menu = new QMenu(this);
  connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });
  QToolButton* menuButton = iconButton("menu", "File (Alt+F)", {});
  menuButton->setShortcut({"Alt+F"});
  menuButton->setMenu(menu);
  menuButton->setPopupMode(QToolButton::InstantPopup);

  auto* bar = withKind(new QFrame, "bar");
  bar->setFixedHeight(44);
  QBoxLayout* row = rowIn(bar, {10, 0, 10, 0}, 6);
  row->addWidget(menuButton);
  row->addWidget(tabs_, 0, Qt::AlignVCenter);
  row->addWidget(iconButton("plus", "Open a profile (Ctrl+O)", [this] { browse(QFileDialog::ExistingFiles); }));
  row->addStretch();
  for (QWidget* widget :
       std::initializer_list<QWidget*>{warnings_, search_, export_, iconButton("theme", "Light or dark", switchTheme)})
    row->addWidget(widget);
  return bar;
}

void MainWindow::addCommands() {
  const auto addSeparator = [this] { addAction(QString())->setSeparator(true); };
  const auto cycle = [this](int by) {
    if (tabCount() > 0) tabs_->setCurrentIndex((tabs_->currentIndex() + by + tabCount()) % tabCount());
  };
  addCommand(this, "Open…", "Ctrl+O", [this] { browse(QFileDialog::ExistingFiles); });
  addCommand(this, "Open a folder…", "Ctrl+Shift+O", [this] { browse(QFileDialog::Directory); });
  addCommand(this, "Watch a folder…", "", [this] {
    askToOpen(this, "Watch a folder for new captures", QFileDialog::Directory,
              [this](const QStringList& paths) { watch(paths[0]); });
  });
  stopWatching_ = addCommand(this, "Stop watching", "", [this] { stopWatching_->setEnabled(false); });
  stopWatching_->setEnabled(false);
  addCommand(this, "Open the clipboard's report", "Ctrl+V", [this] { paste(); });
  const auto addPicker = [this](const QString& name, const char* keys, void (ProfileTab::*take)(const QStringList&)) {
    return addCommand(this, name + "…", keys, [=, this] {
      askToOpen(currentTab(), name, QFileDialog::ExistingFiles, std::bind_front(take, currentTab()));
    });
  };
  compareWith_ = addPicker("Compare with", "Ctrl+D", &ProfileTab::compareWith);
  addToRun_ = addPicker("Add to this run", "", &ProfileTab::addToRun);
  useCaptures_ = addPicker("Use graph captures", "", &ProfileTab::useCaptures);
  addCommand(this, "Reload", "F5", [this] {
    if (currentTab() != nullptr && currentTab()->path() != "-") currentTab()->load();
  });
  addSeparator();
  profileCommands_ = {
      addCommand(this, "Save the workspace", "Ctrl+S", [this] { sharing_.saveWorkspace(*currentTab()); }),
      addCommand(this, "Save the workspace as…", "", [this] { sharing_.saveWorkspaceAs(*currentTab(), false); }),
      addCommand(this, "Save it with its profiles…", "Ctrl+Alt+S",
                 [this] { sharing_.saveWorkspaceAs(*currentTab(), true); }),
      addCommand(this, "Export this view…", "Ctrl+E", [this] { sharing_.exportFigure(*currentTab()); }),
      addCommand(this, "Report…", "Ctrl+R", [this] { sharing_.saveReport(*currentTab()); }),
      addCommand(this, "Save as Chrome JSON…", "", [this] { sharing_.saveTrace(*currentTab()); }),
      addCommand(this, "Copy this view as a picture", "Ctrl+Shift+C", [this] { sharing_.copyFigure(*currentTab()); }),
      addCommand(this, "Copy the table as TSV", "Ctrl+Shift+T", [this] { sharing_.copyTable(*currentTab(), false); }),
      addCommand(this, "Copy the table as Markdown", "Ctrl+Shift+M",
                 [this] { sharing_.copyTable(*currentTab(), true); })};
  addCommand(this, "Save a screenshot…", "Ctrl+Shift+S", [this] { sharing_.saveScreenshot(currentTab()); });
  addSeparator();
  profileCommands_ += {addCommand(this, "Search", "/; Ctrl+F", [this] {
    search_->setFocus();
    search_->selectAll();
  })};
  addCommand(this, "Next tab", "Ctrl+Tab", [cycle] { cycle(1); });
  addCommand(this, "Previous tab", "Ctrl+Shift+Tab", [cycle] { cycle(-1); });
  addCommand(this, "Close the tab", "Ctrl+W", [this] { closeTab(currentTab()); });
  addCommand(this, "Your classes…", "", [this] { showOwnClasses(*this, [this] { followOwnClasses(); }); });
  addCommand(this, "Switch between light and dark", "Ctrl+Shift+L", switchTheme);
  addCommand(this, "Commands", "Ctrl+Shift+P", [this] { showCommandPalette(*this); });
  addCommand(this, "Keys and mouse", "?", [this] { showKeySheet(*this); });
  addCommand(this, "Quit", "Ctrl+Q", [this] { close(); });
}

void MainWindow::fillMenu(QMenu& menu) {
  menu.clear();
  menu.addActions(actions());
  qDeleteAll(menu.findChildren<QMenu*>());
  auto* recent = new QMenu("Open a recent one", &menu);
  for (const QString& path : Settings::load().recentFiles)
    recent->addAction(withoutMnemonics(displayNameOf(path)), this, [this, path] { open({path}); });
  menu.insertMenu(compareWith_, recent)->setEnabled(!recent->isEmpty());
}

void MainWindow::open(const QStringList& paths, const FlagValues& flags) {
  for (const QString& path : paths) openTab({nativePath(path)}, flags);
}

void MainWindow::watch(const QString& folder, const FlagValues& flags) {
  auto* watched = new WatchedFolder(this, nativePath(folder), [this, flags](std::span<const Origin> origins) {
    constexpr size_t kMostAtOnce = 8;
    for (const Origin& origin : origins.last(std::min(origins.size(), kMostAtOnce))) {
      // The tab in front stays there, since someone may be reading it.
      ProfileTab* tab = addTab(origin);
      tab->showFirst(flags);
      tab->load();
      if (tabCount() == 1) showCurrentTab();
    }
    if (origins.size() > kMostAtOnce)
      return showToast(*this, QString("Opened the last %1 of %2 new captures.").arg(kMostAtOnce).arg(origins.size()));
    if (!origins.empty()) showToast(*this, "A new capture: " + displayNameOf(qtPath(origins.back().path)));
  });
  connect(stopWatching_, &QAction::triggered, watched, &QObject::deleteLater);
  stopWatching_->setEnabled(true);
  showToast(*this, "Watching " + displayNameOf(folder) + " for new captures.");
}

void MainWindow::openTab(const Origin& origin, const FlagValues& flags) {
  ProfileTab* tab = addTab(origin);
  tab->showFirst(flags);
  tabs_->setCurrentIndex(indexOf(tab));
  tab->load();
}

void MainWindow::paste() {
  const QMimeData* data = QGuiApplication::clipboard()->mimeData();
  const QString text = data == nullptr ? QString() : data->text();
  if (data != nullptr && !localPathsIn(*data).isEmpty()) return open(localPathsIn(*data));
  if (text.trimmed().isEmpty()) return showToast(*this, "The clipboard has no text.");
  if (QFileInfo::exists(text.trimmed())) return open({text.trimmed()});
  // Web pages indent with no-break spaces.
  openTab({"Clipboard", QString(text).replace(QChar::Nbsp, ' ').toStdString()});
}

bool MainWindow::canAddToRun() const {
  if (currentView() == nullptr) return false;
  const Document& document = currentView()->state().document();
  return isMergeable(document.profile()) || document.run || (document.profile().rank && currentTab()->path() != "-");
}

bool MainWindow::canCompare() const { return currentView() != nullptr; }

bool MainWindow::replaysGraphs() const {
  return currentView() != nullptr && !currentView()->state().profile().graphs.empty();
}

ProfileTab* MainWindow::tabAt(int index) const { return tabs_->tabData(index).value<ProfileTab*>(); }

ProfileTab* MainWindow::currentTab() const { return tabAt(tabs_->currentIndex()); }

ProfileView* MainWindow::currentView() const { return currentTab() == nullptr ? nullptr : currentTab()->view(); }

int MainWindow::indexOf(const ProfileTab* tab) const {
  int index = tabCount() - 1;
  while (index >= 0 && tabAt(index) != tab) --index;
  return index;
}

ProfileTab* MainWindow::addTab(const Origin& origin, const Document* document) {
  auto* tab = new ProfileTab(origin, contents_);
  tab->hide();
  if (document != nullptr) tab->presentWhenShown(*document);
  const int index = tabs_->addTab(QString());
  tabs_->setTabData(index, QVariant::fromValue(tab));
  // Each button has Qt lay out all tabs again, so those far out of sight get theirs when they are shown.
  constexpr int kMostInSight = 32;
  if (index < kMostInSight) addCloseButton(index);
  const auto describe = [this, tab] {
    const QString label = tab->label();
    tabs_->setTabText(indexOf(tab),
                      withoutMnemonics(displayNameOf(tab->shownPath()) + (label.isEmpty() ? "" : " · " + label)));
    tabs_->setTabToolTip(indexOf(tab), plainToolTip(tab->shownPath()));
    if (tab == currentTab()) showCurrentTab();
  };
  connect(tab, &ProfileTab::changed, this, describe);
  connect(tab, &ProfileTab::openRequested, this, [this](const QString& path) { addTab({nativePath(path)})->load(); });
  connect(tab, &ProfileTab::closeRequested, this, [this, tab] { closeTab(tab); });
  connect(tab, &ProfileTab::tableSaveRequested, this, [this, tab] { sharing_.saveTable(*tab); });
  connect(tab, &ProfileTab::reloadFailed, this,
          [this](const QString& message) { showToast(*this, "Nothing was changed. " + message); });
  connect(tab, &ProfileTab::loaded, this,
          [](const QString& opened) { Settings::update([&](Settings& settings) { settings.addRecent(opened); }); });
  connect(tab, &ProfileTab::foundMore, this,
          [this, tab](const std::vector<Document>& documents, const std::vector<LoadFailure>& failures) {
            tabs_->addMany([&] {
              for (const Document& document : documents)
                addTab({document.profile().file, tab->origin().pasted}, &document);
              for (const LoadFailure& failure : failures)
                addTab({failure.file, tab->origin().pasted})->present(failure);
            });
          });
  describe();
  return tab;
}

void MainWindow::addCloseButton(int index) {
  ProfileTab* tab = tabAt(index);
  if (tab == nullptr || tabs_->tabButton(index, QTabBar::RightSide) != nullptr) return;
  tabs_->setTabButton(index, QTabBar::RightSide, iconButton("close", "Close (Ctrl+W)", [this, tab] { closeTab(tab); }));
}

void MainWindow::closeTab(ProfileTab* tab) {
  if (tab == nullptr) return;
  tab->disconnect(this);
  tabs_->removeTab(indexOf(tab));
  contents_->removeWidget(tab);
  tab->deleteLater();
  showCurrentTab();
}

void MainWindow::showCurrentTab() {
  ProfileTab* tab = currentTab();
  // Only now, since the stack styles and measures all that it holds.
  if (tab != nullptr && contents_->indexOf(tab) < 0) contents_->addWidget(tab);
  contents_->setCurrentWidget(tab != nullptr ? tab : contents_->widget(0));
  ProfileView* view = currentView();
  const int64_t warnings = view == nullptr ? 0 : std::ssize(view->state().profile().warnings);
  // "[*]" would be taken for the place of a mark of unsaved changes.
  setWindowTitle(tab != nullptr ? displayNameOf(tab->shownPath()).replace("[*]", "[*][*]") + " - opscope" : "opscope");
  addCloseButton(tabs_->currentIndex());
  tabs_->setVisible(tabCount() > 0);
  search_->attach(view);
  warnings_->setVisible(warnings > 0);
  warnings_->setText(' ' + qt(countOf(warnings, "warning")));
  export_->setVisible(view != nullptr);
  addToRun_->setEnabled(canAddToRun());
  compareWith_->setEnabled(canCompare());
  useCaptures_->setEnabled(replaysGraphs());
  for (QAction* command : std::as_const(profileCommands_)) command->setEnabled(view != nullptr);
  (view != nullptr ? static_cast<QWidget*>(view) : this)->setFocus();
}

// The other tabs follow when they are shown.
void MainWindow::followOwnClasses() const {
  if (currentTab() != nullptr) currentTab()->followOwnClasses();
}

void MainWindow::browse(QFileDialog::FileMode mode) {
  askToOpen(this, "Open a profile", mode, [this](const QStringList& paths) { open(paths); });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (localPathsIn(*event->mimeData()).isEmpty()) return;
  // Never a move, which would let the file manager delete the profile.
  event->setDropAction(Qt::CopyAction);
  event->accept();
  std::vector<DropTargets::Target> targets = {{"Open", [this](const QStringList& paths) { open(paths); }}};
  if (canCompare()) {
    targets.push_back({"Compare with", [this](const QStringList& paths) {
                         if (canCompare()) currentTab()->compareWith(paths);
                       }});
  }
  if (replaysGraphs()) {
    targets.push_back({"Use as graph captures", [this](const QStringList& paths) {
                         if (replaysGraphs()) currentTab()->useCaptures(paths);
                       }});
  }
  if (canAddToRun()) {
    targets.push_back({"Add to this run", [this](const QStringList& paths) {
                         if (canAddToRun()) currentTab()->addToRun(paths);
                       }});
  }
  dropTargets_->offer(contents_->geometry(), std::move(targets));
}

void MainWindow::dragMoveEvent(QDragMoveEvent* event) { dropTargets_->follow(event->position().toPoint()); }

void MainWindow::dragLeaveEvent(QDragLeaveEvent* /*event*/) { dropTargets_->hide(); }

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  dropTargets_->drop(event->position().toPoint(), localPathsIn(*event->mimeData()));
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
  Settings::update([&](Settings& settings) { settings.geometry = saveGeometry(); });
}

}  // namespace opscope
