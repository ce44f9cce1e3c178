#include "views/canvas/label_cache.h"

#include <algorithm>
#include <cmath>

namespace opscope {

void LabelCache::draw(QPainter& painter, const QRectF& rect, uint64_t key, absl::FunctionRef<QString()> text) {
  constexpr size_t kMostCuts = 20'000;
  if (cutCount_ + entries_.size() > kMostCuts) {
    entries_.clear();
    cutCount_ = 0;
  }
  const auto [found, isNew] = entries_.try_emplace(key);
  Entry& entry = found->second;
  if (isNew) {
    entry.text = text();
    entry.namespaceEnd = entry.text.contains("::") ? entry.text.lastIndexOf("::") + 2 : 0;
    if (const std::vector<qsizetype> forks = elision_.forksOf(entry.text); !forks.empty()) entry.lastFork = forks[0];
    double width = 0;
    for (const QChar c : std::as_const(entry.text)) entry.widths.push_back(width += metrics_.horizontalAdvance(c));
  }
  const auto [first, end] = partThatFits(entry, rect.width());
  if (first == end) return;
  const auto [cut, isNewCut] = entry.cuts.try_emplace(std::pair(first, end));
  if (isNewCut) {
    ++cutCount_;
    cut->second.setTextFormat(Qt::PlainText);
    constexpr qsizetype kFewestWithGaps = 16;  // In less room, the start says more.
    const bool hidesFork = first == 0 && end >= kFewestWithGaps && end <= entry.lastFork && end < entry.text.size();
    cut->second.setText(hidesFork
                            ? elision_.cut(entry.text, entry.widths, ellipsisWidth_, entry.widths[end] + ellipsisWidth_)
                            : entry.text.mid(first, end - first) + (end < entry.text.size() ? "…" : ""));
  }
  const double baseline = std::round(rect.center().y() + (font_.pixelSize() * 0.36));
  painter.drawStaticText(QPointF(std::round(rect.left()), baseline - ascent_), cut->second);
}

LabelCache::Part LabelCache::partThatFits(const Entry& entry, double width) const {
  constexpr qsizetype kFewestCharacters = 3;
  if (entry.widths.back() <= width) return {0, entry.text.size()};
  const qsizetype first = entry.namespaceEnd;
  const double limit = entry.widths[first] + width;
  if (entry.widths.back() <= limit) return {first, entry.text.size()};
  qsizetype end = std::ranges::upper_bound(entry.widths, limit - ellipsisWidth_) - entry.widths.begin() - 1;
  if (end - first < kFewestCharacters) return {};
  if (entry.text[end - 1].isHighSurrogate()) --end;
  return {first, end};
}

}  // namespace opscope
