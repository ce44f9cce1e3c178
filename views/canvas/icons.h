#pragma once

#include <QIcon>
#include <QPainter>
#include <QPalette>

namespace opscope {

inline constexpr int kIconSize = 16;

// `name` is that of a file in resources/icons. Icons are drawn from their SVG, so they are sharp at any scale.
void paintIcon(QPainter& painter, const QRectF& rect, const QString& name, const QColor& colour);

// Takes its colour from the application's palette whenever it is drawn, so it follows the theme.
QIcon themedIcon(const QString& name, QPalette::ColorRole role = QPalette::PlaceholderText);

}  // namespace opscope
