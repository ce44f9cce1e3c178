#include "views/cards/op_columns.h"

#include <algorithm>
#include <numeric>

#include "model/text/names.h"
#include "model/text/numbers.h"
#include "views/canvas/phases.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

std::string asCount(double value) { return formatCount(std::llround(value)); }

std::vector<double> sumsOf(const OpRow& row) {
  std::vector<double> sums(row.measures.size());
  std::ranges::transform(row.measures, sums.begin(), &MeasureSum::sum);
  return sums;
}

}  // namespace

QString labelOf(const OpRow& row, GroupBy by) {
  if (by == GroupBy::Class)
    return qt(titleOf(*std::ranges::find(kOpClasses, row.name, [](OpClass one) { return idOf(one); })));
  return by == GroupBy::Category && row.name.empty() ? "(no category)" : labelOf(row.name);
}

OpColumns::OpColumns(const Profile& profile, std::shared_ptr<const OpReport> report)
    : profile_(&profile), report_(std::move(report)) {
  // Wide enough for the names at the top, within reason.
  double nameWidth = 260;
  for (const OpRow& row : std::span(report_->rows).first(std::min<size_t>(report_->rows.size(), 10))) {
    nameWidth = std::max(nameWidth, widthOf(labelOf(row, report_->by), textFont(text_size::kTable)) + 44);
  }
  specs_.push_back({.title = qt(titleOf(report_->by)),
                    .explanation = profile.hasTimeline() ? "Double-click a row to go to its longest call" : "",
                    .width = qRound(std::min(nameWidth, 360.0)),
                    .text = [by = report_->by](const OpRow& row) { return labelOf(row, by); }});
  addTimes();
  addRates();
  addMeasures();
  addTexts();
}

void OpColumns::addNumbers(const QString& title, const QString& explanation, int width, int rank, Value value,
                           Format format) {
  const bool hasData = report_->rows.empty() ? rank == 0 : std::ranges::any_of(report_->rows, [&](const OpRow& row) {
    return value(row).has_value();
  });
  width = std::max(width, qRound(widthOf(title, textFont(text_size::kTable))) + (2 * kCellPadding) + 14);
  specs_.push_back({title, explanation, hasData ? width : 0, rank, std::move(value), std::move(format)});
}

void OpColumns::addTimes() {
  const bool sampled = profile_->clock.kind == Clock::Kind::Samples;
  const bool timed = report_->section != Section::Untimed;
  double largestSum = 0;
  double longestCall = 0;
  for (const OpRow& row : report_->rows) {
    largestSum = std::max(largestSum, row.totalNs);
    longestCall = std::max(longestCall, row.spread ? row.spread->maxNs : row.meanNs());
  }
  const auto when = [](bool recorded, auto figure) -> Value {
    return [=](const OpRow& row) { return recorded ? std::optional<double>(std::invoke(figure, row)) : std::nullopt; };
  };
  const auto addTime = [&](const char* title, const char* explanation, int rank, double largest, Value value) {
    // Up to four whole digits, so that the small rows keep some too.
    const TimeUnit unit = sampled ? TimeUnit{"samples", Clock::kNsPerSample} : timeUnitFor(largest / 10);
    addNumbers(QString("%1 (%2)").arg(title, qt(unit.symbol)), explanation, 92, rank, std::move(value),
               [=](double ns) { return sampled ? asCount(ns / unit.nanoseconds) : formatInUnit(ns, unit); });
  };
  const auto addSpread = [&](const char* title, const char* explanation, int rank, double Spread::* figure) {
    addTime(title, explanation, rank, longestCall,
            [figure](const OpRow& row) { return row.spread ? std::optional(*row.spread.*figure) : std::nullopt; });
  };
  addTime("Self", "Time in the op itself: its calls' length less the ops directly inside them", 0, largestSum,
          when(timed, &OpRow::selfNs));
  addNumbers("Share", "Its share of the self time of all rows in this table", 136, 0, when(timed, &OpRow::selfNs),
             [whole = report_->breakdown.selfNs](double ns) { return formatPercent(ns > 0 ? ns / whole : 0); });
  const bool nested = std::ranges::any_of(report_->rows, [](const OpRow& row) { return row.totalNs != row.selfNs; });
  addTime("Total", "The sum of its calls' lengths, inner ops included", nested ? 5 : 12, largestSum,
          when(timed, &OpRow::totalNs));
  addNumbers("Calls", "The number of calls that lie in the scope at least in part", 80,
             profile_->executions > 0 ? 8 : 1,
             when(!sampled, [](const OpRow& row) { return static_cast<double>(row.count); }), asCount);
  addTime("Mean", "The mean length of a whole call", profile_->slices.size() == 0 ? 1 : 6, longestCall,
          when(timed && !sampled, &OpRow::meanNs));
  addTime("Min", "The shortest call", 10, longestCall, &OpRow::minNs);
  addSpread("p50", "The median call, by nearest rank among all its calls", 3, &Spread::p50Ns);
  addSpread("p99", "The 99th percentile, by nearest rank; with under 100 calls, the longest", 4, &Spread::p99Ns);
  addSpread("Max", "The longest call", 7, &Spread::maxNs);
  addSpread("Dev.", "The standard deviation of its calls' lengths", 11, &Spread::deviationNs);
}

void OpColumns::addRates() {
  const bool estimated = !profile_->estimates.empty();
  const QString mark = estimated ? ", est." : "";
  const QString basis =
      estimated ? "Estimated from the recorded shapes, over the time of the calls that have them, or of their kernels"
                : "The producer's cost, over the total time";
  addNumbers(
      "FLOP/s" + mark, basis, 84, estimated ? 4 : 2, [](const OpRow& row) { return row.work.flopsPerSecond(); },
      [](double rate) { return formatWithPrefix(rate, ""); });
  addNumbers(
      "Bandwidth" + mark, basis, 96, estimated ? 4 : 2, [](const OpRow& row) { return row.work.bytesPerSecond(); },
      [](double rate) { return formatWithPrefix(rate, "B/s"); });
}

void OpColumns::addMeasures() {
  const std::vector<Measure>& measures = profile_->measures;
  if (std::ranges::any_of(measures, &Measure::isPhase)) {
    phasesColumn_ = count();
    addNumbers(
        "Phases, overhead", "How its time divides, and the share of it that is not the op's own work", 170, 2,
        [profile = profile_](const OpRow& row) { return overheadShareOf(*profile, row); }, formatPercent);
  }
  for (MeasureId id = 0; id < measures.size(); ++id) {
    const Measure& measure = measures[id];
    if (measure.isPhase()) continue;
    const bool allZero =
        std::ranges::all_of(report_->rows, [&](const OpRow& row) { return row.measures[id].sum == 0; });
    addNumbers(
        lineOf(measure.name),
        lineOf(measure.description) +
            (measure.kind == Measure::Kind::Counter ? " (the mean of the calls that were measured)" : ""),
        92, allZero ? 13 : 2, [id, &measure](const OpRow& row) { return row.measures[id].figure(measure); },
        [unit = measure.unit](double value) { return formatValue(value, unit); });
  }
}

void OpColumns::addTexts() {
  const auto addShapes = [&](const char* title, std::string OpOrigin::* field) {
    const auto text = [profile = profile_, field](const OpRow& row) {
      return lineOf(profile->ops[row.op].origin().*field);
    };
    const bool recorded = report_->by == GroupBy::Name && std::ranges::any_of(report_->rows, [&](const OpRow& row) {
                            return !profile_->ops[row.op].origin().inputShapes.empty();
                          });
    specs_.push_back(
        {.title = title, .explanation = "Of its last call", .width = recorded ? 200 : 0, .rank = 3, .text = text});
  };
  addShapes("Inputs", &OpOrigin::inputShapes);
  addShapes("Result", &OpOrigin::shape);
  specs_.push_back({.title = "Category",
                    .explanation = "The producer's own category",
                    .width = 132,
                    .rank = 9,
                    .text = [profile = profile_](const OpRow& row) {
                      return row.oneCategory ? lineOf(profile->ops[row.op].category) : "several";
                    }});
}

QString OpColumns::text(const OpRow& row, int column) const {
  const Spec& spec = specOf(column);
  if (spec.text) return spec.text(row);
  const auto value = spec.value(row);
  return value ? qt(spec.format(*value)) : "–";
}

QString OpColumns::details(const OpRow& row, int column) const {
  if (column == kName) return (qt(truncated(printable(row.name), 600)) + '\n' + lineOf(row.shape)).trimmed();
  if (column == phasesColumn_) return describePhases(*profile_, sumsOf(row));
  return isNumeric(column) ? QString() : text(row, column);
}

bool OpColumns::precedes(const OpRow& one, const OpRow& other, int column) const {
  const Spec& spec = specOf(column);
  if (column == kName) return one.name < other.name;
  return spec.text ? spec.text(one) < spec.text(other) : spec.value(one) < spec.value(other);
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
               drawLine(painter, room, text(row, kName), {font, theme.text, Qt::AlignLeft, Qt::ElideMiddle}) + 8);
  // What tells rows of one name apart.
  std::string note = report_->by == GroupBy::Name ? op.origin().program : row.shape;
  if (note.empty()) note = templateHint(row.name);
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
