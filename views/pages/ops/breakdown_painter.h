#pragma once

#include <QPainter>
#include <vector>

#include "model/analysis/ops/breakdown.h"
#include "views/cards/headlines.h"

namespace opscope {

// One section's self time: headline figures, and below them sorted bars by class and by category.
class BreakdownLayout {
 public:
  struct Tile {
    QRectF rect;
    Headline headline;
  };
  struct Bar {
    QRectF rect;
    QString name;
    Share share;
    double fullNs;  // What a bar of full length on its card stands for.
    QString query;  // Finds its ops; empty for the remainder.
  };

  // Shows at most `mostBars` on each side; the last then stands for the rest.
  // `profile` must outlive this.
  BreakdownLayout(const Profile& profile, const OpReport& report, const QRect& bounds, size_t mostBars);

  int height() const { return height_; }
  const std::vector<Tile>& tiles() const { return tiles_; }
  const std::vector<Bar>& bars() const { return bars_; }

  void paint(QPainter& painter, const Theme& theme, const Bar* hovered = nullptr) const;

 private:
  void addTiles(const OpReport& report);
  void addBars(const std::vector<Share>& shares, bool areClasses, size_t mostBars);

  void paintPhases(QPainter& painter, const Theme& theme) const;

  const Profile* profile_;
  QRect bounds_;
  double selfNs_;
  std::vector<double> phaseNs_;
  bool guessedClasses_;
  int phasesTop_ = 0;
  QRectF classesCard_;
  QRectF categoriesCard_;
  int height_ = 0;
  std::vector<Tile> tiles_;
  std::vector<Bar> bars_;
};

}  // namespace opscope
