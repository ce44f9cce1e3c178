#include "app/window/settings.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QPalette>
#include <QSettings>
#include <algorithm>

namespace opscope {

Settings Settings::load() {
  // Read before the first theme replaces it.
  static const bool kDesktopIsDark = QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
  const QSettings stored;
  Settings settings;
  settings.dark = stored.value("theme", kDesktopIsDark ? "dark" : "light").toString() == "dark";
  settings.geometry = stored.value("window/geometry").toByteArray();
  settings.railOpen = stored.value("window/rail", settings.railOpen).toBool();
  settings.inspectorOpen = stored.value("window/inspector", settings.inspectorOpen).toBool();
  settings.drawerOpen = stored.value("window/drawer", settings.drawerOpen).toBool();
  settings.inspectorWidth =
      std::clamp(stored.value("window/inspectorWidth", settings.inspectorWidth).toInt(), 240, 900);
  settings.drawerShare = std::clamp(stored.value("window/drawerShare", settings.drawerShare).toDouble(), 0.1, 0.8);
  settings.recentFiles = stored.value("recentFiles").toStringList();
  return settings;
}

void Settings::addRecent(const QString& path) {
  constexpr int kMostRecent = 8;
  const QFileInfo file(path);
  if (!file.isFile() && !file.isDir()) return;
  recentFiles.removeAll(file.absoluteFilePath());
  recentFiles.prepend(file.absoluteFilePath());
  recentFiles = recentFiles.mid(0, kMostRecent);
}

void Settings::save() const {
  QSettings stored;
  stored.setValue("theme", dark ? "dark" : "light");
  stored.setValue("window/geometry", geometry);
  stored.setValue("window/rail", railOpen);
  stored.setValue("window/inspector", inspectorOpen);
  stored.setValue("window/drawer", drawerOpen);
  stored.setValue("window/inspectorWidth", inspectorWidth);
  stored.setValue("window/drawerShare", drawerShare);
  stored.setValue("recentFiles", recentFiles);
}

}  // namespace opscope
