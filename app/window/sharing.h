#pragma once

#include "app/window/profile_tab.h"

namespace opscope {

// The ways out of the window: figures, reports, workspaces, traces, tables and screenshots. The tab must have a view.
class Sharing {
 public:
  explicit Sharing(QWidget& window) : window_(window) {}

  bool busy() const { return job_.busy(); }
  void exportFigure(const ProfileTab& tab);
  void copyFigure(const ProfileTab& tab);
  void copyTable(const ProfileTab& tab, bool asMarkdown);
  void saveTable(const ProfileTab& tab);
  void saveReport(const ProfileTab& tab);
  void saveTrace(const ProfileTab& tab);
  // Over its file, if it has one.
  void saveWorkspace(ProfileTab& tab);
  void saveWorkspaceAs(ProfileTab& tab, bool packed);
  void writeWorkspace(ProfileTab& tab, const QString& path, bool packed);
  void saveScreenshot(const ProfileTab* tab);

 private:
  bool refuseIfBusy();

  QWidget& window_;
  LatestJob job_;
};

}  // namespace opscope
