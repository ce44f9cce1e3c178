#pragma once

#include "app/window/profile_tab.h"

namespace opscope {

// The ways out of the window: figures, reports, traces, tables and screenshots. The tab must have a view.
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
  void saveScreenshot(const ProfileTab* tab);

 private:
  bool refuseIfBusy();

  QWidget& window_;
  LatestJob job_;
};

}  // namespace opscope
