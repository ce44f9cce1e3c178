#pragma once

#include <QImage>

#include "views/canvas/figure.h"

// A figure in each format. The same figure and options give the same bytes.
namespace opscope {

// Null if there is not the memory for it.
QImage renderImage(const Figure& figure, const FigureOptions& options);
// An <svg> element. Those in one page need different `idPrefix`es.
std::string renderSvg(const Figure& figure, const FigureOptions& options, const std::string& idPrefix = "c");
QByteArray renderPdf(const Figure& figure, const FigureOptions& options);

// `paint` draws in units, of which a page has `units`, and calls `nextPage` between pages.
QByteArray paintPdf(const QString& title, QSize units, double millimetresWide,
                    const std::function<void(QPainter& painter, const std::function<void()>& nextPage)>& paint);

}  // namespace opscope
