#include "views/ops/op_columns.h"

#include <algorithm>

#include "model/text/names.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

struct ColumnSpec {
  const char* title;
  const char* explanation;
  int width;
};

// In the order of OpColumns::Column.
constexpr std::array<ColumnSpec, OpColumns::kCount> kSpecs = {{
    {"", "Double-click a row to go to its longest call", 260},
    {"Self", "Time in the op itself: its calls' length less the ops directly inside them", 92},
    {"Share", "Its share of the self time of all rows in this table", 136},
    {"Total", "The sum of its calls' lengths, inner ops included", 96},
    {"Calls", "The number of calls that lie in the scope at least in part", 80},
    {"Mean", "The mean length of a whole call", 96},
    {"Min", "The shortest call", 92},
    {"p50", "The median call, by nearest rank among all its calls", 92},
    {"p99", "The 99th percentile, by nearest rank; with under 100 calls, the longest", 92},
    {"Max", "The longest call", 92},
    {"Dev.", "The standard deviation of its calls' lengths", 92},
    {"Category", "The producer's own category", 132},
}};

std::optional<double> valueOf(const OpRow& row, int column) {
  constexpr std::array kSpreads = {&Spread::p50Ns, &Spread::p99Ns, &Spread::maxNs, &Spread::deviationNs};
  switch (column) {
    case OpColumns::kSelf:
    case OpColumns::kShare:
      return row.selfNs;
    case OpColumns::kTotal:
      return row.totalNs;
    case OpColumns::kCalls:
      return static_cast<double>(row.count);
    case OpColumns::kMean:
      return row.meanNs();
    case OpColumns::kMin:
      return row.minNs;
    default:
      return row.spread ? std::optional(*row.spread.*kSpreads[column - OpColumns::kP50]) : std::nullopt;
  }
}

}  // namespace

QString labelOf(const OpRow& row, GroupBy by) {
  if (by == GroupBy::Class)
    return qt(titleOf(*std::ranges::find(kOpClasses, row.name, [](OpClass one) { return idOf(one); })));
  return by == GroupBy::Category && row.name.empty() ? "(no category)" : labelOf(row.name);
}

OpColumns::OpColumns(const Profile& profile, std::shared_ptr<const OpReport> report)
    : profile_(&profile), report_(std::move(report)) {
  double largestSum = 0;
  double longestCall = 0;
  for (const OpRow& row : report_->rows) {
    largestSum = std::max(largestSum, row.totalNs);
    longestCall = std::max(longestCall, row.spread ? row.spread->maxNs : row.meanNs());
  }
  // Up to four whole digits, so that the small rows keep some too.
  sumUnit_ = timeUnitFor(largestSum / 10);
  callUnit_ = timeUnitFor(longestCall / 10);
}

QString OpColumns::title(int column) const {
  if (column == kName) return qt(titleOf(report_->by));
  if (column == kShare || column == kCalls || column == kCategory) return kSpecs[column].title;
  return QString("%1 (%2)").arg(kSpecs[column].title, qt((column < kCalls ? sumUnit_ : callUnit_).symbol));
}

QString OpColumns::explanation(int column) { return kSpecs[column].explanation; }

QString OpColumns::text(const OpRow& row, int column) const {
  if (column == kName) return labelOf(row, report_->by);
  if (column == kCategory) return row.oneCategory ? lineOf(profile_->ops[row.op].category) : "several";
  if (column == kCalls) return qt(formatCount(row.count));
  if (column == kShare) return qt(formatPercent(row.selfNs > 0 ? row.selfNs / report_->breakdown.selfNs : 0));
  const auto ns = valueOf(row, column);
  return ns ? qt(formatInUnit(*ns, column < kCalls ? sumUnit_ : callUnit_)) : "–";
}

bool OpColumns::precedes(const OpRow& one, const OpRow& other, int column) const {
  if (column == kName) return one.name < other.name;
  if (column == kCategory) return profile_->ops[one.op].category < profile_->ops[other.op].category;
  return valueOf(one, column) < valueOf(other, column);
}

std::array<int, OpColumns::kCount> OpColumns::widthsIn(int width) {
  std::array<int, kCount> widths{};
  int left = width - kSpecs[kName].width;
  for (const Column column : {kSelf, kShare, kCalls, kP50, kP99, kTotal, kMean, kMax, kCategory, kMin, kDeviation}) {
    if (kSpecs[column].width > left && column != kSelf) break;
    left -= widths[column] = kSpecs[column].width;
  }
  widths[kName] = kSpecs[kName].width + left;
  return widths;
}

void OpColumns::paintHeading(QPainter& painter, const QRectF& cell, int column, const QColor& colour) const {
  drawLine(painter, cell.adjusted(column == kName ? kCardPadding : kCellPadding, 0, -kCellPadding, 0), title(column),
           {textFont(text_size::kTable), colour, isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft});
}

void OpColumns::paintCell(QPainter& painter, const QRectF& cell, const OpRow& row, int column,
                          const Theme& theme) const {
  QRectF room = cell.adjusted(column == kName ? kCardPadding : kCellPadding, 0, -kCellPadding, 0);
  const TextStyle quiet{textFont(text_size::kTable), theme.muted};
  if (column == kCategory) {
    drawLine(painter, room, text(row, column), quiet);
  } else if (column == kName) {
    const Op& op = profile_->ops[row.op];
    if (row.oneClass) drawSwatch(painter, {room.left(), room.center().y()}, op.opClass, theme);
    room.setLeft(room.left() + kSwatchSize + 8);
    room.setLeft(room.left() +
                 drawLine(painter, room, text(row, column), {quiet.font, theme.text, Qt::AlignLeft, Qt::ElideMiddle}) +
                 8);
    // What tells rows of one name apart.
    std::string note = report_->by == GroupBy::Name ? op.origin().program : row.shape;
    if (note.empty()) note = templateHint(row.name);
    if (room.width() > 48) drawLine(painter, room, lineOf(note), quiet);
  } else {
    drawLine(painter, room, text(row, column), {monoFont(text_size::kTable), theme.text, Qt::AlignRight});
  }
  if (column != kShare) return;
  drawClassBar(painter, QRectF(room.left() + 4, room.center().y() - 4, room.width() - 56, 8), row.selfByClassNs,
               report_->rows[0].selfNs, theme);
}

}  // namespace opscope
