#include "views/canvas/elision.h"

#include <QFontMetricsF>
#include <algorithm>

namespace opscope {
namespace {

// The characters in the order in which they deserve room: a little of the start, the words at the forks, and the rest.
std::vector<qsizetype> byImportance(const QString& name, std::span<const qsizetype> forks) {
  constexpr qsizetype kStart = 4;
  constexpr qsizetype kAroundFork = 7;
  std::vector<qsizetype> order;
  const auto add = [&](qsizetype from, qsizetype to) {
    for (; from < std::min(to, name.size()); ++from) order.push_back(from);
  };
  add(0, kStart);
  for (const qsizetype fork : forks) add(std::min(fork, name.size() - 1), fork + 2);
  for (const qsizetype fork : forks) {
    for (qsizetype at = fork; at < std::min(fork + kAroundFork, name.size()) && name[at].isLetterOrNumber(); ++at)
      order.push_back(at);
    for (qsizetype at = fork - 1; at >= std::max<qsizetype>(fork - kAroundFork, 0) && name[at].isLetterOrNumber(); --at)
      order.push_back(at);
  }
  add(0, name.size());
  return order;
}

}  // namespace

Elision::Elision(QStringList names) : names_(std::move(names)) {
  names_.sort();
  names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
}

std::vector<qsizetype> Elision::forksOf(const QString& name) const {
  std::vector<qsizetype> forks;
  for (std::span<const QString> rivals(names_.constData(), names_.size()); rivals.size() > 1;) {
    const qsizetype at = std::ranges::mismatch(rivals.front(), rivals.back()).in1 - rivals.front().begin();
    if (at > name.size() || (!forks.empty() && at <= forks[0])) break;
    forks.insert(forks.begin(), at);
    const auto letterOf = [at](const QString& one) { return at < one.size() ? int{one[at].unicode()} : -1; };
    rivals = std::ranges::equal_range(rivals, letterOf(name), {}, letterOf);
  }
  return forks;
}

QString Elision::cut(const QString& name, std::span<const double> widths, double ellipsisWidth, double width) const {
  std::vector<bool> kept(name.size());
  const auto isHidden = [&](qsizetype at) { return at >= 0 && at < name.size() && !kept[at]; };
  double taken = ellipsisWidth;
  for (const qsizetype at : byImportance(name, forksOf(name))) {
    if (kept[at] || name[at].isSurrogate()) continue;
    const int moreGaps = (isHidden(at - 1) ? 1 : 0) + (isHidden(at + 1) ? 1 : 0) - 1;
    taken += widths[at + 1] - widths[at] + (moreGaps * ellipsisWidth);
    if (taken > width) break;
    kept[at] = true;
  }
  QString shown;
  for (qsizetype at = 0; at < name.size(); ++at) {
    if (kept[at] || !isHidden(at - 1)) shown += kept[at] ? name[at] : u'…';
  }
  return shown;
}

QString Elision::fitted(const QString& name, const QFont& font, double width) const {
  const QFontMetricsF metrics(font);
  if (metrics.horizontalAdvance(name) <= width) return name;
  QString plain = metrics.elidedText(name, Qt::ElideMiddle, width);
  const qsizetype gap = plain.indexOf(u'…');
  const qsizetype gapEnd = name.size() - (plain.size() - gap - 1);
  if (gap < 0 || std::ranges::none_of(forksOf(name), [&](qsizetype fork) { return fork >= gap && fork < gapEnd; }))
    return plain;
  std::vector<double> widths = {0};
  for (const QChar letter : name) widths.push_back(widths.back() + metrics.horizontalAdvance(letter));
  return cut(name, widths, metrics.horizontalAdvance(QChar(u'…')), width - 1);
}

}  // namespace opscope
