#include "views/canvas/text.h"

#include <QFontMetricsF>
#include <cmath>

#include "model/profile/profile.h"
#include "model/text/names.h"

namespace opscope {

QString lineOf(std::string_view text) {
  constexpr size_t kMostCharacters = 240;
  return qt(truncated(printable(text.substr(0, (4 * kMostCharacters) + 4)), kMostCharacters));
}

QString labelOf(std::string_view name) { return name.empty() ? "(unnamed)" : lineOf(shortName(name)); }

QString labelOf(const ProfileHeader& profile, std::string_view name) {
  return name.empty() ? labelOf(name) : lineOf(profile.shortNameOf(name));
}

QString plainToolTip(const QString& text) {
  return "<div style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</div>";
}

double drawLine(QPainter& painter, const QRectF& rect, const QString& text, const TextStyle& style) {
  const QFontMetricsF metrics(style.font);
  double width = metrics.horizontalAdvance(text);
  const QString shown = width > rect.width() ? metrics.elidedText(text, style.elide, rect.width()) : text;
  if (width > rect.width()) width = metrics.horizontalAdvance(shown);
  if (width > rect.width() + 1) return 0;  // Not even the ellipsis fits.
  double left = rect.left();
  if (style.alignment.testFlag(Qt::AlignRight)) left = rect.right() - width;
  if (style.alignment.testFlag(Qt::AlignHCenter)) left = rect.center().x() - (width / 2);
  painter.setFont(style.font);
  painter.setPen(style.colour);
  painter.drawText(QPointF(left, std::round(rect.center().y() + (style.font.pixelSize() * 0.36))), shown);
  return width;
}

double drawParagraph(QPainter* painter, const QRectF& rect, const QString& text, const TextStyle& style) {
  const double lineHeight = std::max(style.font.pixelSize() + 6, 18);
  QString line;
  double top = rect.top();
  const auto finishLine = [&] {
    if (painter != nullptr) drawLine(*painter, {rect.left(), top, rect.width(), lineHeight}, line, style);
    top += lineHeight;
  };
  for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
    const QString longer = line.isEmpty() ? word : line + ' ' + word;
    const bool wraps = !line.isEmpty() && widthOf(longer, style.font) > rect.width();
    if (wraps) finishLine();
    line = wraps ? word : longer;
  }
  if (!line.isEmpty()) finishLine();
  return top - rect.top();
}

double widthOf(const QString& text, const QFont& font) {
  return std::ceil(QFontMetricsF(font).horizontalAdvance(text));
}

}  // namespace opscope
