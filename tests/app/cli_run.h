#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <sstream>

#include "app/cli/command_line.h"
#include "tests/support/profiles.h"

namespace opscope::test {

struct Outcome {
  int status;
  QString out;
  QString err;

  QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
  QJsonValue profile() const { return json()["profiles"][0]; }
};

// FILE stands for a small trace.
inline Outcome run(const QString& line, const std::string& content = smallGpuTrace()) {
  std::ostringstream out;
  std::ostringstream err;
  const QStringList arguments =
      line.split(' ').replaceInStrings("FILE", QString::fromStdString(writeFile("trace", content)));
  const int status = cli::run(arguments, {out, err}).value_or(-1);
  return {status, QString::fromStdString(out.str()), QString::fromStdString(err.str())};
}

}  // namespace opscope::test
