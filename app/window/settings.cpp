#include "app/window/settings.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QPalette>
#include <QSettings>
#include <algorithm>

#include "views/canvas/text.h"

namespace opscope {

Settings Settings::load() {
  // Read before the first theme replaces it.
  static const bool kDesktopIsDark = QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
  QSettings stored;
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
  const int classes = stored.beginReadArray("classes");
  for (int index = 0; index < classes; ++index) {
    stored.setArrayIndex(index);
    const std::optional<OpClass> opClass = fromId<OpClass>(stored.value("class").toString().toStdString());
    if (!stored.contains("class")) break;  // The count may have been edited by hand.
    if (opClass) settings.classes.push_back({stored.value("name").toString().toStdString(), *opClass});
  }
  stored.endArray();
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

void Settings::setClass(const std::string& name, std::optional<OpClass> opClass) {
  std::erase_if(classes, [&](const NamedClass& one) { return one.name == name; });
  if (opClass) classes.push_back({name, *opClass});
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
  stored.remove("classes");
  if (classes.empty()) return;
  stored.beginWriteArray("classes");
  for (int index = 0; const NamedClass& one : classes) {
    stored.setArrayIndex(index++);
    stored.setValue("name", qt(one.name));
    stored.setValue("class", qt(idOf(one.opClass)));
  }
  stored.endArray();
}

}  // namespace opscope
