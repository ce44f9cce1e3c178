#include "views/pages/ops/ops_figures.h"

#include "model/text/names.h"
#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/op_columns.h"
#include "views/pages/ops/breakdown_painter.h"

namespace opscope {
namespace {

constexpr size_t kMostBars = 12;
constexpr int kMostRows = 20;
constexpr int kGap = 20;
constexpr int kChartPitch = 22;
constexpr int kRowHeight = OpColumns::kRowHeight;

int breakdownHeight(const Profile& profile, const OpReport& report, int width) {
  return BreakdownLayout(profile, report, {0, 0, width, 0}, kMostBars).height();
}

void paintTable(QPainter& painter, const QRect& body, const Clock& clock, const OpColumns& columns,
                const Theme& theme) {
  const std::vector<OpRow>& rows = columns.report().rows;
  const auto room = static_cast<size_t>(std::max((body.height() / kRowHeight) - 1, 1));
  const size_t shown = rows.size() <= room ? rows.size() : room - 1;
  const auto widths = columns.widthsIn(body.width());
  QRectF line(body.topLeft(), QSizeF(body.width(), kRowHeight));
  for (size_t index = 0; index <= shown; ++index, line.translate(0, kRowHeight)) {
    QRectF cell(line.topLeft(), QSizeF(0, kRowHeight));
    for (int column = 0; column < columns.count(); ++column) {
      if (widths[column] == 0) continue;
      cell = QRectF(cell.topRight(), QSizeF(widths[column], kRowHeight));
      if (index == 0) columns.paintHeading(painter, cell, column, theme.muted);
      if (index > 0) columns.paintCell(painter, cell, rows[index - 1], column, theme);
    }
    drawHorizontalRule(painter, line.left(), line.right(), line.bottom() - 1,
                       index == 0 ? theme.rule : theme.faintRule());
  }
  if (shown == rows.size()) return;
  OpRow rest{.section = rows[0].section};
  for (const OpRow& row : std::span(rows).subspan(shown)) rest.selfNs += row.selfNs;
  drawLine(painter, line.adjusted(kCardPadding, 0, 0, 0),
           QString("%1 more: %2 of self time (%3)")
               .arg(qt(formatCount(static_cast<int64_t>(rows.size() - shown))), qt(clock.format(rest.selfNs)),
                    columns.text(rest, OpColumns::kShare)),
           {textFont(text_size::kTable), theme.muted});
}

// For a column in print, which has room for one chart.
void paintClassChart(QPainter& painter, const QRect& body, const Clock& clock, const Breakdown& breakdown,
                     const Theme& theme) {
  constexpr double kNameWidth = 112;
  constexpr double kFiguresWidth = 116;
  const QFont font = textFont(text_size::kTable);
  QRectF line(body.topLeft(), QSizeF(body.width(), kChartPitch));
  for (const Share& share : breakdown.classes) {
    drawLine(painter, {line.topLeft(), QSizeF(kNameWidth - 6, kChartPitch)},
             labelOf({.name = share.name}, GroupBy::Class), {font, theme.text});
    drawClassBar(painter, line.adjusted(kNameWidth, 5, -kFiguresWidth, -5), share.byClassNs,
                 breakdown.classes[0].selfNs, theme);
    drawLine(painter, line.adjusted(0, 0, -50, 0), qt(clock.format(share.selfNs)),
             {monoFont(text_size::kAxis), theme.text, Qt::AlignRight});
    drawLine(painter, line, qt(formatPercent(breakdown.selfNs > 0 ? share.selfNs / breakdown.selfNs : 0)),
             {monoFont(text_size::kAxis), theme.muted, Qt::AlignRight});
    line.translate(0, kChartPitch);
  }
}

// What the title was moves to the subtitle.
void stateLargest(Figure& figure, const QString& name, double ns, const OpReport& report) {
  if (report.breakdown.selfNs <= 0) return;
  figure.subtitle.prepend(figure.title + " · ");
  figure.title = QString("%1 takes %2 of the time in %3")
                     .arg(qt(truncated(name.toStdString(), 48)), qt(formatPercent(ns / report.breakdown.selfNs)),
                          qt(titleOf(report.section)).toLower());
}

void addLegend(Figure& figure, const OpReport& report) {
  for (const Share& share : report.breakdown.classes) {
    for (const OpClass opClass : kOpClasses) figure.legend.insertIf(idOf(opClass) == share.name, opClass);
  }
}

}  // namespace

Figure opsFigure(const Profile& profile, const Scope& scope, const std::shared_ptr<const OpReport>& report) {
  Figure figure = figureOf(profile, scope);
  figure.title = qt(titleOf(report->section)) + " by self time";
  if (!report->rows.empty())
    stateLargest(figure, labelOf(profile, report->rows[0], report->by), report->rows[0].selfNs, *report);
  addLegend(figure, *report);
  figure.naturalHeight = [report](int /*width*/) {
    return (static_cast<int>(std::min<size_t>(report->rows.size(), kMostRows + 1)) + 1) * kRowHeight;
  };
  figure.paintBody = [&profile, columns = OpColumns(profile, report)](QPainter& painter, const QRect& body,
                                                                      const Theme& theme) {
    paintTable(painter, body, profile.clock, columns, theme);
  };
  return figure;
}

Figure categoriesFigure(const Profile& profile, const Scope& scope, const std::vector<OpReport>& reports) {
  Figure figure = figureOf(profile, scope);
  figure.title = "Self time by class";
  if (const std::vector<Share>& classes = reports[0].breakdown.classes; !classes.empty())
    stateLargest(figure, labelOf({.name = classes[0].name}, GroupBy::Class), classes[0].selfNs, reports[0]);
  for (const OpReport& report : reports) addLegend(figure, report);
  figure.labelsItsClassesWhenNarrow = true;
  figure.naturalHeight = [&profile, reports](int width) {
    if (width < kNarrowBody) return static_cast<int>(reports[0].breakdown.classes.size()) * kChartPitch;
    int height = -kGap;
    for (const OpReport& report : reports) height += breakdownHeight(profile, report, width) + kGap;
    return height;
  };
  figure.paintBody = [&profile, reports](QPainter& painter, const QRect& body, const Theme& theme) {
    if (body.width() < kNarrowBody) return paintClassChart(painter, body, profile.clock, reports[0].breakdown, theme);
    QRect room = body;
    for (const OpReport& report : reports) {
      size_t bars = kMostBars;
      while (bars > 2 && BreakdownLayout(profile, report, room, bars).height() > room.height()) --bars;
      const BreakdownLayout layout(profile, report, room, bars);
      if (layout.height() > room.height() && &report != reports.data()) break;
      layout.paint(painter, theme);
      room.setTop(room.top() + layout.height() + kGap);
    }
  };
  return figure;
}

}  // namespace opscope
