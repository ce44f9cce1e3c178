#include "views/pages/ranks/ranks_cards.h"

#include <QFileInfo>

#include "model/tables/rank_columns.h"
#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/cards/table_card.h"
#include "views/cards/time_cards.h"
#include "views/pages/ranks/heat_map.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

constexpr int kRowHeight = 24;
constexpr size_t kFewRanks = 16;

class RankRows {
 public:
  RankRows(std::shared_ptr<const Run> run, std::vector<size_t> open, size_t most)
      : run_(std::move(run)), open_(std::move(open)), listed_(listedRanks(*run_, kFewRanks)) {
    listed_.resize(std::min(listed_.size(), most));
  }

  int height(int width) const {
    return rowsHeight() + qRound(drawKey(nullptr, QRectF(0, 0, width, 0), Theme::light()));
  }

  QString note() const {
    if (listed_.size() < run_->ranks.size())
      return QString("the latest %1 of %2").arg(listed_.size()).arg(run_->ranks.size());
    return listed_.size() > kFewRanks ? "the latest first" : "";
  }

  void paint(Canvas& canvas, const QRectF& body) const {
    QRectF line(body.topLeft(), QSizeF(body.width(), kRowHeight));
    drawKey(&canvas.painter, body.translated(0, rowsHeight()), canvas.theme);
    QStringList titles;
    for (const TableColumn<RankRow>& column : columns_) titles << qt(column.spec().title);
    paintFigures(canvas, line, titles, textFont(text_size::kAxis), canvas.theme.muted);
    drawLine(canvas.painter, barOf(line), "Share of its time", {textFont(text_size::kAxis), canvas.theme.muted});
    for (const size_t index : listed_) {
      line.translate(0, kRowHeight);
      if (canvas.shows(line)) paintRow(canvas, line, index);
    }
  }

 private:
  static constexpr int kFigureWidth = 84;

  static bool isNarrow(const QRectF& line) { return line.width() < 520; }
  QRectF barOf(const QRectF& line) const {
    const int figures = static_cast<int>(columns_.size()) * kFigureWidth;
    return isNarrow(line) ? line.adjusted(72, 0, -kFigureWidth, 0) : line.adjusted(112, 0, -figures - 8, 0);
  }

  // Where it is narrow only the second, which says how late the rank is.
  static void paintFigures(Canvas& canvas, const QRectF& line, QStringList cells, const QFont& font,
                           const QColor& colour) {
    if (isNarrow(line)) cells = {cells[1]};
    QRectF cell(line.right() - static_cast<double>(cells.size() * kFigureWidth), line.top(), kFigureWidth, kRowHeight);
    for (const QString& text : cells) {
      drawLine(canvas.painter, cell, text, {font, colour, Qt::AlignRight});
      cell.translate(kFigureWidth, 0);
    }
  }

  int rowsHeight() const { return ((static_cast<int>(listed_.size()) + 1) * kRowHeight) + 4; }

  double drawKey(QPainter* painter, const QRectF& room, const Theme& theme) const {
    DeviceTimes sum;
    for (const Rank& rank : run_->ranks) sum += rank.times;
    return drawPartsKey(painter, room, activityParts(sum, run_->ranks[0].onHost, theme), theme);
  }

  void paintRow(Canvas& canvas, const QRectF& line, size_t index) const {
    const Theme& theme = canvas.theme;
    const Rank& rank = run_->ranks[index];
    const bool isLate = run_->straggler && run_->straggler->index == index;
    const QString name = qt(nameOf(rank));
    drawHorizontalRule(canvas.painter, line.left(), line.right(), line.top(), theme.faintRule());
    canvas.link(line.adjusted(-6, 1, 6, 0), [index](ViewState& state) { emit state.rankRequested(index, {}); });
    const double taken = drawLine(
        canvas.painter, line, name,
        {textFont(text_size::kTable, isLate ? QFont::DemiBold : QFont::Normal), isLate ? theme.warning : theme.text});
    if (open_.size() < run_->ranks.size() && std::ranges::count(open_, index) > 0)
      drawLine(canvas.painter, line.adjusted(taken + 8, 0, 0, 0), "open", {textFont(text_size::kAxis), theme.muted});
    const std::vector<BarPart> parts = activityParts(rank.times, rank.onHost, theme);
    if (rank.times.spanNs > 0) drawStackedBar(canvas.painter, barOf(line).adjusted(0, 6, 0, -6), parts, theme);
    paintFigures(canvas, line, cellsOf(columns_, RankRow{rank, run_->results[index]}), monoFont(text_size::kTable),
                 theme.text);
    canvas.explain(line, [&] {
      HoverCard card{name + " · " + displayNameOf(qt(rank.file))};
      for (const BarPart& part : parts) {
        if (part.ns > 0) card.lines << part.name + ": " + qt(formatPercent(part.ns / rank.times.spanNs));
      }
      return card;
    });
  }

  Columns<RankRow> columns_ = rankColumns(Output::Window);
  std::shared_ptr<const Run> run_;
  std::vector<size_t> open_;
  std::vector<size_t> listed_;
};

}  // namespace

Cards ranksCards(const std::shared_ptr<const Run>& run, const RanksLook& look, size_t mostRows) {
  const auto finding = stragglerFinding(*run);
  const auto rows = std::make_shared<const RankRows>(run, look.open, mostRows);
  return {finding ? paragraphCard(qt(finding->title), qt(finding->text + ' ' + finding->advice))
                  : paragraphCard("No straggler", qt(noStragglerText(*run))),
          heatMapCard(run, look.shown),
          paragraphCard({}, qt(alignmentText(*run))),
          {"Each rank", rows->note(), Card::Width::Full, [rows](int width) { return rows->height(width); },
           [rows](Canvas& canvas, const QRectF& body) { rows->paint(canvas, body); }}};
}

Figure ranksFigure(const std::shared_ptr<const Run>& run, const RanksLook& look) {
  const auto finding = stragglerFinding(*run);
  Figure figure{.title = finding ? qt(finding->title) : "No rank keeps the others waiting",
                .subtitle = qt(countOf(std::ssize(run->ranks), "rank")),
                .footer = footerOf({displayNameOf(QFileInfo(qt(run->ranks[0].file)).path())})};
  Cards cards = ranksCards(run, {look.shown}, kFewRanks);
  cards[0] = paragraphCard({}, qt(finding ? finding->text : noStragglerText(*run)));
  setBody(figure, cards);
  return figure;
}

}  // namespace opscope
