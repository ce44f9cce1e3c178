#include "views/pages/ranks/heat_map.h"

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

constexpr int kLabelWidth = 64;
constexpr int kFootHeight = 46;
constexpr int kTallest = 420;
constexpr double kLeastCell = 3;

int plotHeightOf(const Run& run) { return static_cast<int>(std::min<size_t>(run.ranks.size() * 28, kTallest)); }

HoverCard hoverOf(const Run& run, const HeatCell& cell, bool merged, bool interactive) {
  HoverCard card{QString("Rank %1, %2").arg(run.ranks[cell.rank].number).arg(lineOf(run.columns[cell.column]))};
  for (const Heat heat : kHeats) {
    if (const auto ns = heatOf(run, heat, cell.rank, cell.column))
      card.lines << qt(titleOf(heat)) + ": " + qt(formatDuration(*ns));
  }
  if (merged) card.lines << "The highest of those in this cell";
  if (interactive) card.lines << "Click to see it on the timeline";
  return card;
}

void paintScale(Canvas& canvas, const QRectF& line, Heat shown, double highestNs) {
  constexpr int kShades = 40;
  constexpr double kNarrowLine = 360;
  const double shadeWidth = line.width() < kNarrowLine ? 2 : 4;
  const TextStyle style{textFont(text_size::kAxis), canvas.theme.muted};
  double left = line.left() + drawLine(canvas.painter, line, qt(titleOf(shown)) + ":  0", style) + 6;
  for (int shade = 0; shade < kShades; ++shade, left += shadeWidth) {
    canvas.painter.fillRect(QRectF(std::round(left), line.center().y() - 5, shadeWidth, 10),
                            heatColour(shade / (kShades - 1.0)));
  }
  drawLine(canvas.painter, line.adjusted(left + 6 - line.left(), 0, 0, 0), qt(formatDuration(highestNs)), style);
}

void paintRankLabels(Canvas& canvas, const QRectF& plot, const Run& run) {
  const double pitch = plot.height() / static_cast<double>(run.ranks.size());
  const auto lineOfRank = [&](size_t index) {
    const double middle = plot.top() + ((static_cast<double>(index) + 0.5) * pitch);
    return QRectF(plot.left() - kLabelWidth, std::max(middle - 7, plot.top() - 4), kLabelWidth - 8, 14);
  };
  const auto draw = [&](size_t index, const QColor& colour, QFont::Weight weight) {
    drawLine(canvas.painter, lineOfRank(index), QString("rank %1").arg(run.ranks[index].number),
             {textFont(text_size::kAxis, weight), colour, Qt::AlignRight});
  };
  const auto stride = static_cast<size_t>(std::max(roundStepFrom(14 / pitch), 1.0));
  for (size_t index = 0; index < run.ranks.size(); index += stride) {
    if (!run.straggler || !lineOfRank(index).intersects(lineOfRank(run.straggler->index)))
      draw(index, canvas.theme.muted, QFont::Normal);
  }
  if (run.straggler) draw(run.straggler->index, canvas.theme.warning, QFont::DemiBold);
}

void paintHeatMap(Canvas& canvas, const QRectF& body, const Run& run, Heat shown) {
  const QRectF plot = body.adjusted(kLabelWidth, 0, 0, -kFootHeight);
  const HeatGrid grid = heatGridOf(run, shown, static_cast<size_t>(std::max(plot.height() / kLeastCell, 1.0)),
                                   static_cast<size_t>(std::max(plot.width() / kLeastCell, 1.0)));
  const bool merged = grid.rows < run.ranks.size() || grid.columns < run.columns.size();
  const QSizeF size(plot.width() / static_cast<double>(grid.columns), plot.height() / static_cast<double>(grid.rows));
  const auto corner = [&](size_t row, size_t column) {
    return QPointF(std::round(plot.left() + (static_cast<double>(column) * size.width())),
                   std::round(plot.top() + (static_cast<double>(row) * size.height())));
  };
  for (size_t index = 0; index < grid.cells.size(); ++index) {
    const HeatCell& cell = grid.cells[index];
    if (!cell.ns) continue;
    const size_t row = index / grid.columns;
    const QRectF rect(corner(row, index % grid.columns), corner(row + 1, (index % grid.columns) + 1));
    if (canvas.interactive && (!merged || canvas.isPointedAt(rect))) {
      canvas.link(rect, [rank = cell.rank, step = qt(run.columns[cell.column])](ViewState& state) {
        emit state.rankRequested(rank, step);
      });
    }
    const QColor fill = heatColour(grid.highestNs > 0 ? *cell.ns / grid.highestNs : 0);
    constexpr double kLeastSideWithGap = 12;  // Gaps would wash out smaller cells.
    constexpr QSizeF kLeastLabelled(64, 16);
    const double gap = std::min(size.width(), size.height()) > kLeastSideWithGap ? 1 : 0;
    canvas.painter.fillRect(rect.adjusted(0, 0, -gap, -gap), fill);
    canvas.explain(rect, [&] { return hoverOf(run, cell, merged, canvas.interactive); });
    if (size.width() < kLeastLabelled.width() || size.height() < kLeastLabelled.height()) continue;
    drawLine(canvas.painter, rect, *cell.ns > 0 ? qt(formatDuration(*cell.ns)) : "0",
             {monoFont(text_size::kAxis), inkOn(fill), Qt::AlignHCenter});
  }
  paintRankLabels(canvas, plot, run);
  const TextStyle style{textFont(text_size::kAxis), canvas.theme.muted};
  const QRectF line(plot.left(), plot.bottom() + 4, (plot.width() / 2) - 8, 16);
  drawLine(canvas.painter, line, lineOf(run.columns.front()), style);
  if (run.columns.size() > 1) {
    drawLine(canvas.painter, line.translated(line.width() + 16, 0), lineOf(run.columns.back()),
             {style.font, style.colour, Qt::AlignRight});
  }
  paintScale(canvas, {plot.left(), plot.bottom() + 26, plot.width(), 16}, shown, grid.highestNs);
}

const char* noteOn(Heat heat) {
  switch (heat) {
    case Heat::Late:
      return "how long it kept the others waiting, less what it waited for them";
    case Heat::Waited:
      return "what its collectives took beyond the quickest rank's";
    case Heat::StepTime:
      break;
  }
  return "from completion to completion";
}

}  // namespace

Card heatMapCard(const std::shared_ptr<const Run>& run, Heat shown) {
  return {qt(titleOf(shown)) + " by rank and step", noteOn(shown), Card::Width::Full,
          [run](int /*width*/) { return plotHeightOf(*run) + kFootHeight; },
          [run, shown](Canvas& canvas, const QRectF& body) { paintHeatMap(canvas, body, *run, shown); }};
}

}  // namespace opscope
