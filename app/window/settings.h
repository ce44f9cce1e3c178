#pragma once

#include <QByteArray>
#include <QStringList>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/producers/class_rules.h"
#include "model/profile/peaks.h"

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
  QStringList queries;  // The latest first.

  std::vector<NamedClass> classes;  // The user's own, for every profile.

  std::map<std::string, Peaks> peaks;  // Typed ones, by the model of device.

  static Settings load();
  // Changes what is stored now, so that two windows do not undo each other's changes.
  template <typename Change>
  static void update(Change change) {
    Settings settings = load();
    change(settings);
    settings.save();
  }

  void addRecent(const QString& path);
  void addQuery(const QString& query);
  // Without a class, forgets the one that the name has.
  void setClass(const std::string& name, std::optional<OpClass> opClass);

 private:
  void save() const;
};

}  // namespace opscope
