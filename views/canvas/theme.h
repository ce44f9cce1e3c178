#pragma once

#include <QColor>
#include <QFont>
#include <array>

#include "model/profile/op.h"

namespace opscope {

struct Theme {
  bool isDark;
  QColor canvas;
  QColor panel;
  QColor rule;
  QColor text;
  QColor muted;
  QColor accent;
  QColor warning;  // Also for what got slower.
  QColor faster;
  // Any two differ clearly under normal vision and the three kinds of colour blindness, so change them only as a set.
  std::array<QColor, kOpClasses.size()> classes;

  static const Theme& light();
  static const Theme& dark();

  QColor fillOf(OpClass opClass) const { return classes[static_cast<size_t>(opClass)]; }
  // Darker than the fill where that would be faint on the canvas.
  QColor edgeOf(OpClass opClass) const;
  QColor selectionTint() const;
  QColor strongRule() const;
  QColor faintRule() const;
  // Laid over the times in which a device was throttled.
  QColor throttleTint() const;
  // For things that are no op class, such as series and threads. The first seven can be told apart as the classes can.
  QColor seriesColour(size_t number) const;
};

// `share` of `colour`, and the rest of `ground`.
QColor mixed(const QColor& colour, const QColor& ground, double share);
QColor translucent(QColor colour, double opacity);
// Viridis, from 0 to 1.
QColor heatColour(double share);
// Black or white, whichever contrasts more.
QColor inkOn(const QColor& ground);

// Sizes in pixels.
namespace text_size {
inline constexpr int kAxis = 11;
inline constexpr int kTable = 12;
inline constexpr int kBody = 13;
inline constexpr int kTitle = 16;
inline constexpr int kHeadline = 28;
}  // namespace text_size

QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);
QFont monoFont(int pixels);

}  // namespace opscope
