#pragma once

#include <QIcon>
#include <QPainter>
#include <QPalette>

namespace opscope {

inline constexpr int kIconSize = 16;

// `name` is that of an SVG file in resources/icons or in a page's folder. Icons are sharp at any scale.
void paintIcon(QPainter& painter, const QRectF& rect, const QString& name, const QColor& colour);

// Takes its colour from the application's palette whenever it is drawn, so it follows the theme.
QIcon themedIcon(const QString& name, QPalette::ColorRole role = QPalette::PlaceholderText);

}  // namespace opscope
