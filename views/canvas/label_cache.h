#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <QFontMetricsF>
#include <QPainter>
#include <QStaticText>
#include <vector>

#include "views/canvas/elision.h"

namespace opscope {

// Draws many short labels quickly: each text is measured once, and laid out once for each length it is cut to.
class LabelCache {
 public:
  explicit LabelCache(const QFont& font) : font_(font), metrics_(font) {}

  const QFont& font() const { return font_; }
  // The texts that are to be told apart when they are cut.
  void setRivals(QStringList texts) { elision_ = Elision(std::move(texts)); }

  // In the painter's pen; the painter must have font() set. `key` stands for the text, which is asked for only once.
  // A text that is too long loses its namespaces first, and then its end. Draws nothing if fewer than three characters
  // fit.
  void draw(QPainter& painter, const QRectF& rect, uint64_t key, absl::FunctionRef<QString()> text);

 private:
  using Part = std::pair<qsizetype, qsizetype>;
  struct Entry {
    QString text;
    qsizetype namespaceEnd = 0;
    qsizetype lastFork = 0;
    std::vector<double> widths = {0};  // Of each prefix.
    absl::flat_hash_map<Part, QStaticText> cuts;
  };

  Part partThatFits(const Entry& entry, double width) const;

  QFont font_;
  QFontMetricsF metrics_;
  double ellipsisWidth_ = metrics_.horizontalAdvance(QChar(u'…'));
  double ascent_ = metrics_.ascent();
  absl::flat_hash_map<uint64_t, Entry> entries_;
  size_t cutCount_ = 0;
  Elision elision_;
};

}  // namespace opscope
