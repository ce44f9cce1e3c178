#include "views/cards/op_columns.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "model/tables/op_columns.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "views/canvas/phases.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

using OpColumn = TableColumn<OpRow>;

struct Layout {
  int width = 92;
  int rank = 2;
  std::optional<double> largestNs;  // For a time whose unit is in the heading.
};

// A column that is not named here is laid out by its type.
std::map<std::string_view, Layout> layoutsFor(const Profile& profile, const OpReport& report) {
  double largestSum = 0;
  double longestCall = 0;
  double mostLaunched = 0;
  bool nested = false;
  bool withShapes = false;
  for (const OpRow& row : report.rows) {
    largestSum = std::max(largestSum, row.totalNs);
    longestCall = std::max(longestCall, row.spread ? row.spread->maxNs : row.meanNs());
    mostLaunched = std::max(mostLaunched, row.launchedNs.value_or(0));
    nested = nested || row.totalNs != row.selfNs;
    withShapes = withShapes || !profile.ops[row.op].origin().inputShapes.empty();
  }
  const int rateRank = profile.estimates.empty() ? 2 : 4;
  const Layout shapes{.width = withShapes && report.by == GroupBy::Name ? 200 : 0, .rank = 3};
  return {{"self_ns", {.rank = 0, .largestNs = largestSum}},
          {"share", {.width = 136, .rank = 0}},
          {"total_ns", {.rank = nested ? 5 : 12, .largestNs = largestSum}},
          {"count", {.width = 80, .rank = profile.executions > 0 ? 8 : 1}},
          {"mean_ns", {.rank = profile.slices.size() == 0 ? 1 : 6, .largestNs = longestCall}},
          {"launched_ns", {.rank = 0, .largestNs = mostLaunched}},
          {"path_ns", {.rank = 1, .largestNs = largestSum}},
          {"share_of_peak", {.width = 76, .rank = 2}},
          {"min_ns", {.rank = 10, .largestNs = longestCall}},
          {"p50_ns", {.rank = 3, .largestNs = longestCall}},
          {"p99_ns", {.rank = 4, .largestNs = longestCall}},
          {"max_ns", {.rank = 7, .largestNs = longestCall}},
          {"stddev_ns", {.rank = 11, .largestNs = longestCall}},
          {"flops_per_second", {.width = 84, .rank = rateRank}},
          {"bytes_per_second", {.width = 96, .rank = rateRank}},
          {"overhead_share", {.width = 170}},
          {"inputs", shapes},
          {"outputs", shapes},
          {"category", {.width = 132, .rank = 9}}};
}

Layout layoutByType(const OpColumn& column, const std::vector<OpRow>& rows) {
  constexpr int kLastRank = 13;
  if (!column.spec().isNumeric()) return {.width = 132, .rank = kLastRank};
  const auto isZero = [&](const OpRow& row) { return numberIn(column.cellOf(row)).value_or(0) == 0; };
  return std::ranges::all_of(rows, isZero) ? Layout{.rank = kLastRank} : Layout();
}

// Wide enough for the names at the top, within reason.
int nameWidthFor(const Profile& profile, const OpReport& report) {
  double width = 260;
  for (const OpRow& row : topOf(report.rows, 10))
    width = std::max(width, widthOf(labelOf(profile, row, report.by) + lineOf(noteOf(profile, row, report.by)),
                                    textFont(text_size::kTable)) +
                                52);
  return qRound(std::min(width, isAttribution(report.by) ? 520.0 : 360.0));
}

std::vector<double> sumsOf(const OpRow& row) {
  std::vector<double> sums(row.measures.size());
  std::ranges::transform(row.measures, sums.begin(), &MeasureSum::sum);
  return sums;
}

}  // namespace

QString labelOf(const OpRow& row, GroupBy by) {
  if (by == GroupBy::Class)
    return qt(titleOf(*std::ranges::find(kOpClasses, row.name, [](OpClass one) { return idOf(one); })));
  if (namesPaths(by)) return lineOf(row.name);
  return by == GroupBy::Category && row.name.empty() ? "(no category)" : labelOf(row.name);
}

QString labelOf(const Profile& profile, const OpRow& row, GroupBy by) {
  return by == GroupBy::Class || by == GroupBy::Category || namesPaths(by) ? labelOf(row, by)
                                                                           : labelOf(profile, row.name);
}

std::string hintOf(const Profile& profile, const std::string& name) {
  return profile.shortNameOf(name) == shortName(name) ? templateHint(name) : std::string();
}

OpColumns::OpColumns(const Profile& profile, std::shared_ptr<const OpReport> report)
    : profile_(&profile), report_(std::move(report)) {
  const std::vector<OpRow>& rows = report_->rows;
  const bool sampled = profile.clock.kind == Clock::Kind::Samples;
  const auto layouts = layoutsFor(profile, *report_);
  for (OpColumn& column :
       opColumns(Output::Window, profile,
                 {.by = report_->by, .selfNs = report_->breakdown.selfNs, .arguments = report_->arguments})) {
    const ColumnSpec about = column.spec();
    const auto named = layouts.find(about.id);
    Layout layout = named == layouts.end() ? layoutByType(column, rows) : named->second;
    if (std::ranges::count(report_->arguments, about.id) > 0) layout = {.width = 160, .rank = 0};
    QString title = lineOf(about.title);
    if (layout.largestNs) {
      // Up to four whole digits, so that the small rows keep some too.
      const TimeUnit unit = sampled ? TimeUnit{"samples", Clock::kNsPerSample} : timeUnitFor(*layout.largestNs / 10);
      title += " (" + qt(unit.symbol) + ')';
      column = std::move(column).formattedBy([=](double ns) {
        return sampled ? formatCount(std::llround(ns / unit.nanoseconds)) : formatInUnit(ns, unit);
      });
    }
    if (about.isNumeric()) {
      const auto isRecorded = [&](const OpRow& row) { return numberIn(column.cellOf(row)).has_value(); };
      const bool hasData =
          rows.empty() ? layout.rank == 0 && about.id != "launched_ns" : std::ranges::any_of(rows, isRecorded);
      const int titleWidth = qRound(widthOf(title, textFont(text_size::kTable))) + (2 * kCellPadding) + 14;
      layout.width = hasData ? std::max(layout.width, titleWidth) : 0;
    }
    if (about.id == "overhead_share") phasesColumn_ = count();
    specs_.push_back({std::move(column), title, lineOf(about.meaning), layout.width, layout.rank});
  }
  specs_[kName].width = nameWidthFor(profile, *report_);
  constexpr size_t kMostRivals = 2000;
  QStringList names;
  for (const OpRow& row : topOf(rows, kMostRivals)) names << text(row, kName);
  elision_ = Elision(names);
  specs_[kName].explanation = profile.hasTimeline() ? "Double-click a row to go to its longest call" : "";
}

QString OpColumns::text(const OpRow& row, int column) const {
  if (column == kName) return labelOf(*profile_, row, report_->by);
  return lineOf(specOf(column).source.textOf(row).value_or(isNumeric(column) ? "–" : ""));
}

QString OpColumns::details(const OpRow& row, int column) const {
  if (const auto reason = fromId<Unowned>(row.name); reason && column == kName && !row.owned)
    return qt(titleOf(*reason));
  if (column == kName) return (qt(truncated(printable(row.name), 600)) + '\n' + lineOf(row.shape)).trimmed();
  if (column == phasesColumn_) return describePhases(*profile_, sumsOf(row));
  return isNumeric(column) ? QString() : text(row, column);
}

bool OpColumns::precedes(const OpRow& one, const OpRow& other, int column) const {
  if (column == kName) return one.name < other.name;
  // An argument's column may hold numbers too.
  if (const auto argument = std::ranges::find(report_->arguments, specOf(column).source.spec().id);
      argument != report_->arguments.end()) {
    const auto keyOf = [index = static_cast<size_t>(argument - report_->arguments.begin())](const OpRow& row) {
      return std::tie(row.arguments[index].most, row.arguments[index].first);
    };
    return keyOf(one) < keyOf(other);
  }
  if (!isNumeric(column)) return text(one, column) < text(other, column);
  const OpColumn& source = specOf(column).source;
  return numberIn(source.cellOf(one)) < numberIn(source.cellOf(other));
}

std::vector<int> OpColumns::widthsIn(int width) const {
  std::vector<size_t> order(specs_.size() - 1);
  std::iota(order.begin(), order.end(), 1);
  std::ranges::stable_sort(order, {}, [&](size_t column) { return specs_[column].rank; });
  std::vector<int> widths(specs_.size());
  const int nameWidth =
      std::min(specs_[kName].width, std::max(width - specs_[kSelf].width - specs_[kShare].width, 150));
  int left = width - nameWidth;
  for (const size_t column : order) {
    if (specs_[column].width > left && column != kSelf) break;
    left -= widths[column] = specs_[column].width;
  }
  widths[kName] = nameWidth + left;
  return widths;
}

void OpColumns::paintHeading(QPainter& painter, const QRectF& cell, int column, const QColor& colour) const {
  drawLine(painter, cell.adjusted(column == kName ? kCardPadding : kCellPadding, 0, -kCellPadding, 0), title(column),
           {textFont(text_size::kTable), colour, isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft});
}

void OpColumns::paintName(QPainter& painter, QRectF room, const OpRow& row, const Theme& theme) const {
  const Op& op = profile_->ops[row.op];
  const QFont font = textFont(text_size::kTable);
  if (row.oneClass) drawSwatch(painter, {room.left(), room.center().y()}, op.opClass, theme);
  room.setLeft(room.left() + kSwatchSize + 8);
  room.setLeft(room.left() +
               drawLine(painter, room, elision_.fitted(text(row, kName), font, room.width()),
                        {font, theme.text, Qt::AlignLeft, Qt::ElideMiddle}) +
               8);
  // What tells rows of one name apart.
  std::string note = report_->by == GroupBy::Name ? op.origin().program : noteOf(*profile_, row, report_->by);
  if (note.empty() && !namesPaths(report_->by)) note = hintOf(*profile_, row.name);
  if (room.width() > 48) drawLine(painter, room, lineOf(note), {font, theme.muted});
}

void OpColumns::paintCell(QPainter& painter, const QRectF& cell, const OpRow& row, int column,
                          const Theme& theme) const {
  const QRectF room = cell.adjusted(column == kName ? kCardPadding : kCellPadding, 0, -kCellPadding, 0);
  if (column == kName) return paintName(painter, room, row, theme);
  drawLine(painter, room, text(row, column),
           isNumeric(column) ? TextStyle{monoFont(text_size::kTable), theme.text, Qt::AlignRight}
                             : TextStyle{textFont(text_size::kTable), theme.muted});
  const QRectF bar(room.left() + 4, room.center().y() - 4, room.width() - 56, 8);
  if (column == kShare) drawClassBar(painter, bar, row.selfByClassNs, report_->rows[0].selfNs, theme);
  if (column == phasesColumn_) drawPhaseBar(painter, bar, *profile_, sumsOf(row), theme);
}

}  // namespace opscope
