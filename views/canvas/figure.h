#pragma once

#include <QPainter>
#include <functional>

#include "model/analysis/query/scope.h"
#include "model/tables/table.h"
#include "views/canvas/theme.h"

namespace opscope {

// A view, ready to be laid out at any size and painted anywhere.
struct Figure {
  QString title;
  QString subtitle;  // What it covers.
  QString footer;
  QStringList notes;  // The user's, each with its number and place.

  EnumSet<OpClass> legend;
  bool labelsItsClassesWhenNarrow = false;  // And so needs no legend there.

  std::function<int(int width)> naturalHeight;  // Of the body.
  std::function<void(QPainter& painter, const QRect& body, const Theme& theme)> paintBody;
  std::function<std::vector<int>(int width)> breaks;  // Optional: the heights at which a page may cut the body.
  Table data;
  std::shared_ptr<const void> owner;  // Of what the functions refer to.
};

// How much a profile covers: "1.20 s", "100 executions".
QString extentOf(const Profile& profile);

// The parts, and the program's version.
QString footerOf(QStringList parts);

// With its subtitle and footer filled in.
Figure figureOf(const Profile& profile, const Scope& scope);

// For a reader who cannot see it.
QString altTextOf(const Figure& figure);

// The smallest text is 11 units high, which is 7 pt at this many units for each millimetre.
inline constexpr double kUnitsPerMillimetre = 4.44;

inline constexpr int kNarrowBody = 500;  // Such as a column in print.

struct FigureOptions {
  int width = 1280;
  std::optional<int> height;          // Absent: what the content needs.
  std::optional<double> millimetres;  // Its width in print.
  double scale = 2;                   // Pixels for each unit.
  const Theme* theme = &Theme::light();
};

struct SizePreset {
  const char* id;
  const char* title;
  FigureOptions options;
};

std::span<const SizePreset> sizePresets();

// A figure with its title, legend and footer, at one size. It refers to the figure.
class FigureLayout {
 public:
  FigureLayout(const Figure& figure, int width, std::optional<int> height, int margin);
  FigureLayout(const Figure& figure, const FigureOptions& options);

  QSize size() const { return size_; }
  QRect body() const { return body_; }
  // Without the ground.
  void paint(QPainter& painter, const Theme& theme) const;

 private:
  // Both return the height taken; without a painter they only measure.
  int drawHead(QPainter* painter, const Theme& theme) const;
  int drawFoot(QPainter* painter, const Theme& theme) const;

  const Figure& figure_;
  QSize size_;
  QRect body_;
  qsizetype mostNotes_;
};

// A file's name without its folders, which have no place in a figure or a title.
QString displayNameOf(const QString& path);

}  // namespace opscope
