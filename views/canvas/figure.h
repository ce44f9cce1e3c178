#pragma once

#include <absl/status/status.h>

#include <QImage>
#include <QPainter>
#include <functional>

#include "model/analysis/scope.h"
#include "views/canvas/theme.h"

namespace opscope {

// A view, ready to be laid out at any size and painted anywhere.
struct Figure {
  QString title;
  QString subtitle;  // What it covers.
  QString footer;
  EnumSet<OpClass> legend;
  std::function<int(int width)> naturalHeight;  // Of the body.
  std::function<void(QPainter& painter, const QRect& body, const Theme& theme)> paintBody;
};

// How much a profile covers: "1.20 s", "100 executions".
QString extentOf(const Profile& profile);

// The parts, and the program's version.
QString footerOf(QStringList parts);

// With its subtitle and footer filled in.
Figure figureOf(const Profile& profile, const Scope& scope);

struct FigureOptions {
  int width = 1280;
  std::optional<int> height;  // Absent: what the content needs.
  double scale = 2;
  const Theme* theme = &Theme::light();
};

// Null if there is not the memory for it.
QImage renderFigure(const Figure& figure, const FigureOptions& options);

// As saveFile() does.
absl::Status savePng(const QImage& image, const QString& path, const std::vector<std::string>& inputs);

// A file's name without its folders, which have no place in a figure or a title.
QString displayNameOf(const QString& path);

}  // namespace opscope
