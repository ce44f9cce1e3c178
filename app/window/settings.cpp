#include "app/window/settings.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QPalette>
#include <QSettings>
#include <algorithm>
#include <cmath>

#include "views/canvas/text.h"

namespace opscope {

namespace {

void savePeaks(QSettings& stored, const std::map<std::string, Peaks>& all) {
  stored.remove("peaks");
  if (all.empty()) return;
  stored.beginWriteArray("peaks");
  for (int index = 0; const auto& [model, peaks] : all) {
    stored.setArrayIndex(index++);
    stored.setValue("model", qt(model));
    stored.setValue("flopsPerSecond", peaks.flopsPerSecond.value_or(0));
    stored.setValue("bytesPerSecond", peaks.bytesPerSecond.value_or(0));
  }
  stored.endArray();
}

}  // namespace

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
  settings.queries = stored.value("queries").toStringList();
  const int classes = stored.beginReadArray("classes");
  for (int index = 0; index < classes; ++index) {
    stored.setArrayIndex(index);
    const std::optional<OpClass> opClass = fromId<OpClass>(stored.value("class").toString().toStdString());
    if (!stored.contains("class")) break;  // The count may have been edited by hand.
    if (opClass) settings.classes.push_back({stored.value("name").toString().toStdString(), *opClass});
  }
  stored.endArray();

  const int models = stored.beginReadArray("peaks");
  for (int index = 0; index < models; ++index) {
    stored.setArrayIndex(index);
    if (!stored.contains("model")) break;
    const auto peak = [&](const char* key) {
      const double value = stored.value(key).toDouble();
      return value > 0 && std::isfinite(value) ? std::optional(value) : std::nullopt;
    };
    settings.peaks[stored.value("model").toString().toStdString()] = {peak("flopsPerSecond"), peak("bytesPerSecond")};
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

void Settings::addQuery(const QString& query) {
  constexpr int kMostQueries = 50;
  queries.removeAll(query);
  queries.prepend(query);
  queries = queries.mid(0, kMostQueries);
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
  if (!queries.isEmpty()) stored.setValue("queries", queries);
  savePeaks(stored, peaks);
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
