#pragma once

#include <QStringList>
#include <span>

#include "views/canvas/text.h"

namespace opscope {

// Cuts names so that what tells each from the others stays.
class Elision {
 public:
  Elision() = default;
  explicit Elision(QStringList names);

  // It is cut in the middle if that hides no difference.
  QString fitted(const QString& name, const QFont& font, double width) const;
  // `widths` are those of each start of `name`, from the empty one on.
  QString cut(const QString& name, std::span<const double> widths, double ellipsisWidth, double width) const;
  // Where it parts from other names, the latest first.
  std::vector<qsizetype> forksOf(const QString& name) const;

 private:
  QStringList names_;  // Sorted.
};

}  // namespace opscope
