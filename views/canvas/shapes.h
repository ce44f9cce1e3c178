#pragma once

#include <QPainter>
#include <span>

#include "views/canvas/theme.h"

// The small drawings that every view shares.
namespace opscope {

inline constexpr double kCornerRadius = 6;
inline constexpr int kCardPadding = 16;
inline constexpr int kSwatchSize = 10;

bool isRaster(const QPainter& painter);
// In a vector file they become one shape, which is small and has no seams.
void fillRects(QPainter& painter, std::span<const QRectF> rects, const QColor& colour);
void fillRounded(QPainter& painter, const QRectF& rect, const QColor& fill, double radius);
void drawCard(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& edge);
void drawHorizontalRule(QPainter& painter, double left, double right, double y, const QColor& colour);
void drawVerticalRule(QPainter& painter, double x, double top, double bottom, const QColor& colour);
// Around what is selected.
void drawOutline(QPainter& painter, const QRectF& slice, const QColor& colour);
void drawSwatch(QPainter& painter, QPointF leftCentre, OpClass opClass, const Theme& theme);

// A bar from the left of `rect`, which stands for `whole`, divided among the classes.
void drawClassBar(QPainter& painter, const QRectF& rect, std::span<const double> byClass, double whole,
                  const Theme& theme);

struct BarPart {
  QString name;
  double ns = 0;
  QColor colour;  // Invalid for idle time, which is left unfilled.
};

// Parts that add up to the whole of `rect`.
void drawStackedBar(QPainter& painter, const QRectF& rect, std::span<const BarPart> parts, const Theme& theme);
// Each part's name, time and share, in lines that wrap. Returns the height taken; without a painter it only measures.
double drawPartsLegend(QPainter* painter, const QRectF& rect, std::span<const BarPart> parts, const Theme& theme);

// The same, with names only.
double drawPartsKey(QPainter* painter, const QRectF& rect, std::span<const BarPart> parts, const Theme& theme);

// Swatches with their names, in lines that wrap. Returns the height taken; without a painter it only measures.
double drawLegend(QPainter* painter, const QRectF& rect, EnumSet<OpClass> classes, const Theme& theme);

// The smallest of 1, 2 and 5 times a power of ten that is not below `least`.
double roundStepFrom(double least);

}  // namespace opscope
