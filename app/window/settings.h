#pragma once

#include <QByteArray>
#include <QStringList>

namespace opscope {

// What is remembered between runs. The keys that it is stored under are a format that later releases must read.
struct Settings {
  bool dark = false;
  QByteArray geometry;
  bool railOpen = true;
  bool inspectorOpen = true;
  bool drawerOpen = true;
  int inspectorWidth = 320;
  double drawerShare = 0.3;
  QStringList recentFiles;

  static Settings load();
  // Changes what is stored now, so that two windows do not undo each other's changes.
  template <typename Change>
  static void update(Change change) {
    Settings settings = load();
    change(settings);
    settings.save();
  }

  void addRecent(const QString& path);

 private:
  void save() const;
};

}  // namespace opscope
