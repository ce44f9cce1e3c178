#pragma once

#include <QFileDialog>
#include <QStackedWidget>

#include "app/window/drop_targets.h"
#include "app/window/profile_tab.h"
#include "app/window/search_field.h"
#include "app/window/sharing.h"
#include "app/window/tab_strip.h"

namespace opscope {

// The tabs, the bar above them, and the commands that do not belong to one profile.
class MainWindow final : public QWidget {
  Q_OBJECT

 public:
  MainWindow();

  // `flags` say what to show first.
  void open(const QStringList& paths, const FlagValues& flags = {});
  void watch(const QString& folder, const FlagValues& flags = {});
  int tabCount() const { return tabs_->count(); }
  // Null while the start page, or a tab without a profile, is shown.
  ProfileTab* currentTab() const;
  ProfileView* currentView() const;
  bool isSharing() const { return sharing_.busy(); }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  QWidget* buildBar();
  void addCommands();
  void fillMenu(QMenu& menu);
  ProfileTab* tabAt(int index) const;
  ProfileTab* addTab(const Origin& origin, const Document* document = nullptr);
  void openTab(const Origin& origin, const FlagValues& flags = {});
  void paste();
  bool canAddToRun() const;
  bool canCompare() const;
  bool replaysGraphs() const;
  int indexOf(const ProfileTab* tab) const;
  void addCloseButton(int index);
  void closeTab(ProfileTab* tab);
  void showCurrentTab();
  void followOwnClasses() const;
  void browse(QFileDialog::FileMode mode);

  TabStrip* tabs_ = new TabStrip;
  QStackedWidget* contents_ = new QStackedWidget;
  SearchField* search_ = new SearchField;
  QPushButton* warnings_ = nullptr;
  QPushButton* export_ = nullptr;
  DropTargets* dropTargets_ = new DropTargets(this);
  Sharing sharing_{*this};
  QAction* addToRun_ = nullptr;
  QAction* compareWith_ = nullptr;
  QAction* useCaptures_ = nullptr;
  QAction* stopWatching_ = nullptr;
  QList<QAction*> profileCommands_;  // Those that need a profile.
};

}  // namespace opscope
