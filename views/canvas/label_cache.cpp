#include "views/canvas/label_cache.h"

#include <algorithm>
#include <cmath>

namespace opscope {

void LabelCache::draw(QPainter& painter, const QRectF& rect, uint64_t key, absl::FunctionRef<QString()> text) {
  constexpr size_t kMostCuts = 20'000;
  constexpr size_t kFewestCharacters = 3;
  if (cutCount_ + entries_.size() > kMostCuts) {
    entries_.clear();
    cutCount_ = 0;
  }
  const auto [found, isNew] = entries_.try_emplace(key);
  Entry& entry = found->second;
  if (isNew) {
    entry.text = text();
    double width = 0;
    for (const QChar c : std::as_const(entry.text)) entry.widths.push_back(width += metrics_.horizontalAdvance(c));
  }
  if (entry.widths.empty()) return;
  size_t length = entry.widths.size();
  if (entry.widths.back() > rect.width()) {
    length = static_cast<size_t>(std::ranges::upper_bound(entry.widths, rect.width() - ellipsisWidth_) -
                                 entry.widths.begin());
    if (length < kFewestCharacters) return;
    if (entry.text[static_cast<qsizetype>(length) - 1].isHighSurrogate()) --length;
  }
  const auto [cut, isNewCut] = entry.cuts.try_emplace(length);
  if (isNewCut) {
    ++cutCount_;
    cut->second.setTextFormat(Qt::PlainText);
    cut->second.setText(length == entry.widths.size() ? entry.text
                                                      : entry.text.left(static_cast<qsizetype>(length)) + u'…');
  }
  const double baseline = std::round(rect.center().y() + (font_.pixelSize() * 0.36));
  painter.drawStaticText(QPointF(std::round(rect.left()), baseline - ascent_), cut->second);
}

}  // namespace opscope
