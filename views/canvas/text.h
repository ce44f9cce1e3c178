#pragma once

#include <QPainter>
#include <QString>
#include <string_view>

#include "views/canvas/theme.h"

namespace opscope {

struct ProfileHeader;

inline QString qt(std::string_view text) { return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())); }

// One line of a file's text, cut to a length that is cheap to measure.
QString lineOf(std::string_view text);
// The same, for the name of an op or kernel, shortened.
QString labelOf(std::string_view name);
// Unlike that of any other op or kernel of the profile.
QString labelOf(const ProfileHeader& profile, std::string_view name);

// Qt takes a tooltip that looks like HTML for HTML; this keeps it text.
QString plainToolTip(const QString& text);

struct TextStyle {
  QFont font;
  QColor colour;
  Qt::Alignment alignment = Qt::AlignLeft;
  Qt::TextElideMode elide = Qt::ElideRight;
};

// One line, centred in the height of `rect` and elided to its width. Returns the width that it took.
double drawLine(QPainter& painter, const QRectF& rect, const QString& text, const TextStyle& style);

// Wrapped, from the top of `rect`. Returns the height taken; without a painter it only measures.
double drawParagraph(QPainter* painter, const QRectF& rect, const QString& text, const TextStyle& style);

double widthOf(const QString& text, const QFont& font);

}  // namespace opscope
