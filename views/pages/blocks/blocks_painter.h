#pragma once

#include "model/analysis/tiles/blocks.h"
#include "views/canvas/figure.h"

namespace opscope {

struct BlocksLook {
  enum class Colouring : uint8_t { Thread, Duration, Order };

  Colouring colouring = Colouring::Thread;
  bool withPath = true;
  std::optional<Ticks> cursor;  // Shows the product as it was at this time.

  bool operator==(const BlocksLook&) const = default;
};

// The result matrix with its packed panels along two edges, and beside it each thread's time.
// It refers to all that it is given.
class BlocksLayout {
 public:
  BlocksLayout(const Profile& profile, const BlockMap& map, const ThreadBalance& balance, const QRect& bounds);

  // What the matrix and the threads take of the bounds' height.
  int usedHeight() const;
  QRectF rectOf(const Tile& tile) const;
  const Tile* tileAt(QPointF point) const;
  // Tiles outside `range` are dimmed.
  void paint(QPainter& painter, const BlocksLook& look, TimeRange range, const Theme& theme) const;

 private:
  double threadsHeight() const;
  QColor threadColour(TrackId track, const Theme& theme) const;
  QColor colourOf(size_t place, const BlocksLook& look, const Theme& theme) const;
  void paintTile(QPainter& painter, const Tile& tile, QColor colour, const BlocksLook& look, TimeRange range,
                 const Theme& theme) const;
  void paintPath(QPainter& painter, const BlocksLook& look, const Theme& theme) const;
  void paintCaption(QPainter& painter, const BlocksLook& look, const Theme& theme) const;
  void paintThreads(QPainter& painter, const Theme& theme) const;

  const Profile& profile_;
  const BlockMap& map_;
  const ThreadBalance& balance_;
  QRectF left_;
  QRectF right_;
  QRectF matrix_;
  bool toScale_;
};

// It refers to the profile, which must outlive it.
Figure blocksFigure(const Profile& profile, const Scope& scope, const BlocksLook& look);

}  // namespace opscope
