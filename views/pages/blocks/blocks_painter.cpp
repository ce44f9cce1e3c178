#include "views/pages/blocks/blocks_painter.h"

#include <algorithm>
#include <cmath>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

using Colouring = BlocksLook::Colouring;

constexpr double kCaptionHeight = 48;
constexpr double kPanelWidth = 8;
constexpr double kPanelRoom = kPanelWidth + 4;
constexpr double kLeastSide = 32;
constexpr double kThreadPitch = 44;
constexpr double kStackGap = 12;
constexpr int kLeastSideBySide = 520;

}  // namespace

BlocksLayout::BlocksLayout(const Profile& profile, const BlockMap& map, const ThreadBalance& balance,
                           const QRect& bounds)
    : profile_(profile), map_(map), balance_(balance), left_(bounds), right_(bounds) {
  const bool stacked = bounds.width() < kLeastSideBySide;
  if (stacked) {
    left_.setHeight(std::min(left_.width() + kCaptionHeight,
                             left_.height() - std::min(threadsHeight() + kStackGap, left_.height() / 2)));
  } else {
    right_.setLeft(std::round(left_.right() - std::clamp(left_.width() * 0.36, 200.0, 420.0)));
    left_.setRight(right_.left() - 28);
  }
  const QRectF room = left_.adjusted(kPanelRoom, kCaptionHeight + kPanelRoom, 0, 0);
  QSizeF size(static_cast<double>(std::max<int64_t>(map.columns, 1)),
              static_cast<double>(std::max<int64_t>(map.rows, 1)));
  size.scale(room.size().expandedTo({kLeastSide, kLeastSide}), Qt::KeepAspectRatio);
  toScale_ = std::min(size.width(), size.height()) >= kLeastSide;
  matrix_ = {room.topLeft(), size.expandedTo({kLeastSide, kLeastSide})};
  if (stacked) right_.setTop(std::round(matrix_.bottom() + kStackGap));
}

double BlocksLayout::threadsHeight() const {
  constexpr size_t kMostThreads = 16;
  return kCaptionHeight + (kThreadPitch * static_cast<double>(std::min(balance_.threads.size(), kMostThreads))) + 24;
}

int BlocksLayout::usedHeight() const {
  return qRound(std::min(std::max(matrix_.bottom(), right_.top() + threadsHeight()), right_.bottom()) - left_.top());
}

QRectF BlocksLayout::rectOf(const Tile& tile) const {
  const auto along = [](int64_t index, int64_t count, double from, double length) {
    return std::round(from + (length * static_cast<double>(index) / static_cast<double>(std::max<int64_t>(count, 1))));
  };
  const auto cornerOf = [&](int64_t row, int64_t column) {
    return QPointF(along(column, map_.columns, matrix_.left(), matrix_.width()),
                   along(row, map_.rows, matrix_.top(), matrix_.height()));
  };
  const QRectF rect(cornerOf(tile.rows.begin, tile.columns.begin), cornerOf(tile.rows.end, tile.columns.end));
  if (tile.kind == Tile::Kind::RowPanel) return {matrix_.left() - kPanelRoom, rect.top(), kPanelWidth, rect.height()};
  if (tile.kind == Tile::Kind::ColumnPanel) return {rect.left(), matrix_.top() - kPanelRoom, rect.width(), kPanelWidth};
  return rect;
}

const Tile* BlocksLayout::tileAt(QPointF point) const {
  const auto tile = std::ranges::find_if(profile_.tiles, [&](const Tile& one) { return rectOf(one).contains(point); });
  return tile == profile_.tiles.end() ? nullptr : &*tile;
}

QColor BlocksLayout::threadColour(TrackId track, const Theme& theme) const {
  return theme.seriesColour(static_cast<size_t>(std::ranges::lower_bound(map_.threads, track) - map_.threads.begin()));
}

QColor BlocksLayout::colourOf(size_t place, const BlocksLook& look, const Theme& theme) const {
  const SliceId slice = map_.blocks[place]->slice;
  if (look.colouring == Colouring::Thread) return threadColour(profile_.trackOf(slice), theme);
  if (look.colouring == Colouring::Order)
    return heatColour(static_cast<double>(place) / static_cast<double>(std::max<size_t>(map_.blocks.size() - 1, 1)));
  const auto logOf = [&](Ticks length) {
    return std::log(static_cast<double>(length + 1) / static_cast<double>(map_.lengths.begin + 1));
  };
  return heatColour(map_.lengths.length() > 0 ? logOf(profile_.slices.length[slice]) / logOf(map_.lengths.end) : 0);
}

void BlocksLayout::paintTile(QPainter& painter, const Tile& tile, QColor colour, const BlocksLook& look,
                             TimeRange range, const Theme& theme) const {
  const TimeRange time = profile_.slices.range(tile.slice);
  const QRectF rect = rectOf(tile);
  if (!time.clippedTo(range).valid()) colour = mixed(colour, theme.canvas, 0.25);
  if (look.cursor && *look.cursor < time.end) colour = mixed(colour, theme.panel, *look.cursor < time.begin ? 0 : 0.4);
  painter.fillRect(rect.adjusted(0, 0, rect.width() > 5 ? -1 : 0, rect.height() > 5 ? -1 : 0), colour);
}

void BlocksLayout::paintPath(QPainter& painter, const BlocksLook& look, const Theme& theme) const {
  painter.save();
  // Only under a rectangular clip does Qt write thin lines straight to the pixels, which is several times quicker.
  painter.setClipRect(matrix_.toAlignedRect(), Qt::IntersectClip);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(translucent(look.colouring == Colouring::Thread ? theme.text : Qt::white, 0.55), 1));
  for (size_t place = 1; place < map_.blocks.size(); ++place) {
    if (look.cursor && *look.cursor < profile_.slices.start[map_.blocks[place]->slice]) continue;
    painter.drawLine(rectOf(*map_.blocks[place - 1]).center(), rectOf(*map_.blocks[place]).center());
  }
  painter.setBrush(painter.pen().color());
  if (!map_.blocks.empty()) painter.drawEllipse(rectOf(*map_.blocks[0]).center(), 2.5, 2.5);
  painter.restore();
}

void BlocksLayout::paintCaption(QPainter& painter, const BlocksLook& look, const Theme& theme) const {
  QString title = QString("%1 × %2 in %3")
                      .arg(qt(formatCount(map_.rows)), qt(formatCount(map_.columns)),
                           qt(countOf(std::ssize(map_.blocks), "block")));
  if (!map_.curve.empty()) title += ", " + qt(map_.curve) + " order";
  if (!toScale_) title += " (not to scale)";
  drawLine(painter, {left_.topLeft(), QSizeF(left_.width(), 22)}, title,
           {textFont(text_size::kBody, QFont::DemiBold), theme.text});
  QRectF line(left_.left(), left_.top() + 22, left_.width(), 18);
  const TextStyle quiet{textFont(text_size::kAxis), theme.muted};
  if (look.colouring != Colouring::Thread) {
    const auto lengthOf = [&](Ticks length) { return qt(formatDuration(profile_.clock.toNs(length))); };
    const bool byOrder = look.colouring == Colouring::Order;
    line.setLeft(line.left() + drawLine(painter, line, byOrder ? "first" : lengthOf(map_.lengths.begin), quiet) + 6);
    for (int x = 0; x < 96; ++x)
      painter.fillRect(QRectF(std::round(line.left()) + x, line.top() + 5, 1, 8), heatColour(x / 95.0));
    line.setLeft(line.left() + 102);
    line.setLeft(line.left() +
                 drawLine(painter, line, byOrder ? "last" : lengthOf(map_.lengths.end) + ", log scale", quiet) + 16);
  }
  if (!map_.panels.empty()) drawLine(painter, line, "The edges show which thread packed each panel.", quiet);
}

void BlocksLayout::paintThreads(QPainter& painter, const Theme& theme) const {
  const TextStyle quiet{textFont(text_size::kAxis), theme.muted};
  QRectF line(right_.topLeft(), QSizeF(right_.width(), 22));
  drawLine(painter, line, QString("Busiest thread: %1× the mean").arg(qt(formatSignificant(balance_.imbalance))),
           {textFont(text_size::kBody, QFont::DemiBold), theme.text});
  const std::array<std::pair<const char*, QColor>, 4> parts = {{{"Pack", theme.fillOf(OpClass::Copy)},
                                                                {"Wait", theme.fillOf(OpClass::Other)},
                                                                {"Kernel", theme.fillOf(OpClass::Matmul)},
                                                                {"Idle", mixed(theme.rule, theme.canvas, 0.6)}}};
  QRectF key(right_.left(), right_.top() + 22, right_.width(), 18);
  for (const auto& [name, colour] : parts) {
    fillRounded(painter, {std::round(key.left()), key.top() + 4, kSwatchSize, kSwatchSize}, colour, 2);
    key.setLeft(key.left() + kSwatchSize + 4);
    key.setLeft(key.left() + drawLine(painter, key, name, quiet) + 8);
  }
  line.translate(0, kCaptionHeight);
  for (size_t place = 0; place < balance_.threads.size(); ++place, line.translate(0, kThreadPitch)) {
    const ThreadTimes& thread = balance_.threads[place];
    const size_t left = balance_.threads.size() - place;
    if (line.top() + (left > 1 ? kThreadPitch + 22 : kThreadPitch - 10) > right_.bottom()) {
      drawLine(painter, line, qt("and " + countOf(static_cast<int64_t>(left), "more thread")), quiet);
      return;
    }
    fillRounded(painter, {line.left(), line.top() + 6, kSwatchSize, kSwatchSize}, threadColour(thread.track, theme),
                kSwatchSize / 2.0);
    const double taken =
        drawLine(painter, line, qt(countOf(thread.blocks, "block") + ", " + formatDuration(thread.busyNs())),
                 {quiet.font, theme.muted, Qt::AlignRight});
    drawLine(painter, line.adjusted(kSwatchSize + 6, 0, -taken - 6, 0), lineOf(profile_.tracks[thread.track].name),
             {textFont(text_size::kTable), theme.text});
    const std::array times = {thread.packNs, thread.waitNs, thread.kernelNs, thread.idleNs};
    double x = line.left();
    for (size_t part = 0; part < times.size() && balance_.spanNs > 0; ++part) {
      const double end = std::min(x + (line.width() * times[part] / balance_.spanNs), line.right());
      painter.fillRect(QRectF(std::round(x), line.bottom(), std::round(end) - std::round(x), 12), parts[part].second);
      x = end;
    }
  }
}

void BlocksLayout::paint(QPainter& painter, const BlocksLook& look, TimeRange range, const Theme& theme) const {
  paintCaption(painter, look, theme);
  for (size_t place = 0; place < map_.blocks.size(); ++place)
    paintTile(painter, *map_.blocks[place], colourOf(place, look, theme), look, range, theme);
  for (const Tile* panel : map_.panels)
    paintTile(painter, *panel, threadColour(profile_.trackOf(panel->slice), theme), look, range, theme);
  if (look.withPath) paintPath(painter, look, theme);
  if (!balance_.threads.empty()) paintThreads(painter, theme);
}

Figure blocksFigure(const Profile& profile, const Scope& scope, const BlocksLook& look) {
  Figure figure = figureOf(profile, {scope.range, scope.tracks});
  const ThreadBalance whole = threadBalance(profile, scope);
  figure.title = whole.threads.size() < 2 ? "The blocks of the product"
                                          : QString("The busiest of %1 threads works %2 times the mean")
                                                .arg(whole.threads.size())
                                                .arg(qt(formatSignificant(whole.imbalance)));
  figure.naturalHeight = [&profile, scope](int width) {
    return BlocksLayout(profile, blockMapOf(profile), threadBalance(profile, scope),
                        {0, 0, width, width < kLeastSideBySide ? width * 5 / 2 : width * 2 / 3})
        .usedHeight();
  };
  figure.paintBody = [&profile, scope, look](QPainter& painter, const QRect& body, const Theme& theme) {
    const BlockMap map = blockMapOf(profile);
    const ThreadBalance balance = threadBalance(profile, scope);
    BlocksLayout(profile, map, balance, body).paint(painter, look, scope.rangeIn(profile), theme);
  };
  return figure;
}

}  // namespace opscope
