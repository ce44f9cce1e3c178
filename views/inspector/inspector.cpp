#include "views/inspector/inspector.h"

#include <fmt/format.h>

#include <QDateTime>
#include <QEvent>
#include <QScrollBar>

#include "model/analysis/ops/roof.h"
#include "model/analysis/programs/program_study.h"
#include "model/analysis/steps/step_wording.h"
#include "model/analysis/tiles/blocks.h"
#include "model/session/load.h"
#include "model/tables/op_columns.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "views/canvas/figure.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/op_columns.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"
#include "views/inspector/stack_rows.h"

namespace opscope {
namespace {

constexpr int kHeadHeight = 108;

void addTime(PropertySheet& sheet, const QString& name, double ns, const std::function<void()>& clicked = {}) {
  sheet.addRounded(name, qt(formatDuration(ns)), qt(formatExactDuration(ns)), clicked);
}

}  // namespace

Inspector::Inspector(ViewState& state, QWidget* parent) : QWidget(parent), state_(state) {
  setAccessibleName("Inspector");
  setMinimumWidth(240);
  QBoxLayout* layout = columnIn(this, {kCardPadding, kHeadHeight, kCardPadding / 2, 8}, 10);
  QBoxLayout* inset = rowIn(nullptr, {0, 0, kCardPadding / 2, 0});
  inset->addWidget(histogram_);
  layout->addLayout(inset);
  layout->addWidget(sheet_, 1);
  connect(&state, &ViewState::selectionChanged, this, &Inspector::refresh);
  connect(histogram_, &HistogramView::brushed, &state, &ViewState::brush);
  refresh();
}

void Inspector::changeEvent(QEvent* event) {
  if (event->type() == QEvent::StyleChange) refresh();
}

void Inspector::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = currentTheme();
  QPainter painter(this);
  const double width = this->width() - (2 * kCardPadding);
  const TextStyle quiet{textFont(text_size::kTable), theme.muted};
  drawLine(painter, {kCardPadding, 12, width, 24}, title_,
           {textFont(text_size::kTitle, QFont::DemiBold), theme.text, Qt::AlignLeft, Qt::ElideMiddle});
  if (swatch_) drawSwatch(painter, {kCardPadding, 46}, *swatch_, theme);
  drawLine(painter, QRectF(kCardPadding, 36, width, 20).adjusted(swatch_ ? kSwatchSize + 6 : 0, 0, 0, 0), subtitle_,
           quiet);
  const double taken = drawLine(painter, {kCardPadding, 62, width, 36}, headline_,
                                {textFont(text_size::kHeadline, QFont::DemiBold), theme.text});
  drawLine(painter, QRectF(kCardPadding, 76, width, 20).adjusted(taken + 8, 0, 0, 0), headlineNote_, quiet);
}

void Inspector::refresh() {
  sheet_->restart();
  if (state_.selection() != kNoSlice) {
    showSlice(state_.selection());
  } else if (const PickedOp* picked = state_.pickedOp()) {
    showOp(*picked);
  } else {
    showProfile();
  }
  sheet_->moveCursor(QTextCursor::Start);
  update();
}

void Inspector::showProfile() {
  const Profile& profile = state_.profile();

  title_ = displayNameOf(qt(profile.file));
  subtitle_ = qt(formatTitleOf(profile));
  swatch_.reset();
  headline_ = extentOf(profile);
  headlineNote_ = profile.hasTimeAxis() ? "wall time" : "";
  histogram_->hide();
  for (const Property& fact : profile.facts) sheet_->addRow(qt(fact.name), qt(fact.value));
  if (const auto& epochNs = profile.clock.epochNs) {
    sheet_->addRow("Recorded",
                   QDateTime::fromMSecsSinceEpoch(*epochNs / 1'000'000).toUTC().toString("yyyy-MM-dd hh:mm 'UTC'"));
  }
  for (const bool perExecution : {true, false}) {
    if (std::ranges::count(profile.totals, perExecution, &Total::perExecution) == 0) continue;
    sheet_->addHeading(perExecution ? "The graph, in one execution" : "Timers");
    for (const Total& total : profile.totals) {
      if (total.perExecution == perExecution) sheet_->addRow(qt(total.name), qt(formatValue(total.value, total.unit)));
    }
  }
  if (!profile.report.empty()) {
    sheet_->addRow("Metrics", qt(formatCount(std::ssize(profile.report.distributions))));
    sheet_->addRow("Counters", qt(formatCount(std::ssize(profile.report.counters))));
  }
  if (profile.isTotals() && profile.hasTimeAxis()) sheet_->addRow("Slices", "not in a digest");
  if (!profile.hasTimeline()) return;
  sheet_->addRow("Slices", qt(formatCount(static_cast<int64_t>(profile.slices.size()))));
  sheet_->addRow("Tracks", qt(formatCount(std::ssize(profile.tracks))));
  sheet_->addRow("Steps", profile.steps.empty() ? "none" : qt(formatCount(std::ssize(profile.steps))));
  if (const std::string origin = stepOriginText(profile); !origin.empty()) sheet_->addRow("Steps are", lineOf(origin));
  sheet_->addHeading("Getting around");
  sheet_->addRow("Click", "inspect a slice or an op");
  sheet_->addRow("Drag", "the ops of an area");
  sheet_->addRow("W, S, A, D", "zoom and pan");
  sheet_->addRow("?", "all keys");
}

void Inspector::showSlice(SliceId slice) {
  const Profile& profile = state_.profile();
  const Op& op = profile.opOf(slice);
  const Track& track = profile.tracks[profile.trackOf(slice)];
  const double lengthNs = profile.clock.toNs(profile.slices.length[slice]);
  const double medianNs = state_.document().index().medianNs[profile.identityOf(profile.slices.op[slice])];
  title_ = labelOf(state_.profile(), op.label());
  subtitle_ = qt(titleOf(op.opClass)) + " · " + lineOf(track.name);
  swatch_ = op.opClass;
  headline_ = op.kind == OpKind::Instant ? "Instant" : qt(formatDuration(lengthNs));
  headlineNote_ = medianNs > 0 ? qt(formatSignificant(lengthNs / medianNs)) + "× the median" : QString();
  const SliceDetails* details = state_.details();
  histogram_->present(details != nullptr ? details->calls : Histogram(), op.opClass, lengthNs);
  if (details != nullptr) histogram_->setVisible(details->calls.calls > 1);
  const double startNs = profile.clock.toNs(profile.slices.start[slice]);
  sheet_->addRounded("Start", qt(formatTimeAtStep(startNs, std::max(std::min(lengthNs / 10, startNs / 100), 1.0))),
                     qt(formatExactDuration(startNs)));
  addTime(*sheet_, "Duration", lengthNs);
  if (!op.leaf) addTime(*sheet_, "Self", profile.clock.toNs(profile.slices.self[slice]));
  if (const LaunchedWork::Sum launched = state_.document().index().launched.sumOf(profile, slice); launched.count > 0)
    sheet_->addRow("Launched", qt(launchedText(profile, launched)), [this] { state_.pickLaunchedWork(); });
  if (!op.kernel.empty()) sheet_->addRow("Op", lineOf(op.name));
  if (const Tile* tile = tileOf(profile, slice)) {
    const auto describe = [](IndexRange range) {
      return range.end > 0 ? QString("%1 to %2").arg(range.begin).arg(range.end - 1) : QString();
    };
    sheet_->addRow("Rows", describe(tile->rows));
    sheet_->addRow("Columns", describe(tile->columns));
  }
  for (const Reading& reading : profile.readings.of(slice)) {
    sheet_->addRow(qt(profile.measures[reading.measure].name), qt(formatPlain(reading.value)));
  }
  addOpRows(op);
  if (details != nullptr) showDetails(*details);
  addFullName(op.label());
}

void Inspector::showDetails(const SliceDetails& details) {
  constexpr size_t kMostLinks = 4;
  const Profile& profile = state_.profile();
  const auto addLink = [&](const QString& name, SliceId slice) {
    sheet_->addRow(name, labelOf(profile, profile.opOf(slice).label()),
                   [this, slice] { state_.selectAndReveal(slice); });
  };
  sheet_->addRow("Shape", qt(details.shape));
  if (profile.opOf(details.slice).origin().frameworkOp.empty()) sheet_->addRow("Scope", qt(details.scope));
  sheet_->addRow("Layer", qt(details.layer));
  if (details.pass != Pass::None) sheet_->addRow("Pass", qt(idOf(details.pass)));
  if (details.capturedOperator)
    sheet_->addRow("Captured in", labelOf(profile, profile.ops[*details.capturedOperator].name));
  if (details.launcher != kNoSlice) addLink("Launched by", details.launcher);
  if (details.forwardOp != kNoSlice) addLink("Forward op", details.forwardOp);
  if (details.noOperator) sheet_->addRow("No operator", qt(titleOf(*details.noOperator)));
  for (const Edge& flow : std::span(details.flows).first(std::min(details.flows.size(), kMostLinks))) {
    const bool incoming = flow.to == details.slice;
    if (!incoming || flow.from != details.launcher)
      addLink(incoming ? "Flows from" : "Flows to", incoming ? flow.from : flow.to);
  }
  if (details.generator) addGeneratedCode(profile.ops[*details.generator].origin());
  addSource(details.source, details.function, details.stack);
  if (!details.arguments.empty() || !details.argumentsError.empty()) sheet_->addHeading("Arguments");
  for (const Property& argument : details.arguments)
    sheet_->addRow(qt(argument.name), argument.value.empty() ? "\"\"" : qt(argument.value));
  sheet_->addBlock(qt(details.argumentsError), false);
}

void Inspector::showOp(const PickedOp& picked) {
  const OpRow& row = picked.row;
  const Op& op = state_.profile().ops[row.op];
  const GroupBy by = picked.by;
  title_ = labelOf(state_.profile(), row, by);
  const Clock& clock = state_.profile().clock;
  const bool timed = row.section != Section::Untimed;
  subtitle_ = row.oneClass ? qt(titleOf(op.opClass)) : "Several classes";
  if (clock.kind != Clock::Kind::Samples) subtitle_ += " · " + qt(countOf(row.count, nounOfCalls(row, by)));
  swatch_ = row.oneClass ? std::optional(op.opClass) : std::nullopt;
  headline_ = timed ? qt(clock.format(row.selfNs)) : "No time";
  headlineNote_ = timed ? "self time" : "was recorded";
  histogram_->present(picked.histogram, op.opClass, std::nullopt);
  histogram_->setVisible(picked.histogram.calls > 1);
  if (const auto reason = fromId<Unowned>(row.name); reason && !row.owned)
    sheet_->addBlock(qt(titleOf(*reason)), false);
  addOwners(picked);
  if (timed) addTimes(picked);
  addMeasures(row);
  if (hasOneOpInEachRow(by)) {
    addOpRows(op);
    const OpOrigin& origin = op.origin();
    sheet_->addRow("Inputs", qt(origin.inputShapes));
    sheet_->addRow("Shape", qt(row.shape.empty() || !origin.inputShapes.empty() ? origin.shape : row.shape));
    if (row.oneOrigin) addGeneratedCode(origin);
    if (row.oneOrigin) addSource(origin.source, origin.function, stackOf(origin));
  }
  if (by == GroupBy::Source && row.owner) addSource(row.name, state_.profile().ops[*row.owner].origin().function, {});
  addFullName(row.name);
}

void Inspector::addTimes(const PickedOp& picked) {
  const OpRow& row = picked.row;
  const Clock& clock = state_.profile().clock;
  if (clock.kind == Clock::Kind::Samples) return sheet_->addRow("Total", qt(clock.format(row.totalNs)));
  if (sheet_->hasRows()) sheet_->addHeading("Calls");
  addTime(*sheet_, "Self", row.selfNs);
  addTime(*sheet_, "Total", row.totalNs);
  if (row.launchedNs) addTime(*sheet_, "On the device", *row.launchedNs);
  addTime(*sheet_, "Mean", row.meanNs());
  if (row.minNs) addTime(*sheet_, "Min", *row.minNs);
  if (const auto& spread = row.spread) {
    addTime(*sheet_, "p50", spread->p50Ns);
    addTime(*sheet_, "p99", spread->p99Ns);
    addTime(*sheet_, "Max", spread->maxNs, [this, longest = picked.longest] { state_.selectAndReveal(longest); });
    addTime(*sheet_, "Deviation", spread->deviationNs);
  }
}

void Inspector::addMeasures(const OpRow& row) {
  const QString note = row.work.estimated ? ", estimated" : "";
  if (const auto rate = row.work.flopsPerSecond())
    sheet_->addRow("Achieves", qt(formatWithPrefix(*rate, "FLOP/s")) + note);
  if (const auto rate = row.work.bytesPerSecond())
    sheet_->addRow("Bandwidth", qt(formatWithPrefix(*rate, "B/s")) + note);
  const Roof roof = roofOf(state_.profile());
  if (const auto ofPeak = peakShareOf(state_.profile(), row, roof)) {
    sheet_->addRow("Of peak",
                   lineOf(fmt::format("{} of {}; {}", formatPercent(ofPeak->share),
                                      ofPeak->bound == Bound::Compute ? "compute" : "bandwidth", originText(roof))));
    if (ofPeak->share > 1) sheet_->addBlock(qt(kOverPeak), false);
  }
  for (MeasureId id = 0; id < row.measures.size(); ++id) {
    const Measure& measure = state_.profile().measures[id];
    const auto figure = row.measures[id].figure(measure);
    if (!figure) continue;
    const char* note = measure.kind == Measure::Kind::Counter ? " a call" : "";
    sheet_->addRow(qt(measure.name), qt(formatValue(*figure, measure.unit)) + note);
  }
}

void Inspector::addOpRows(const Op& op) {
  const OpOrigin& origin = op.origin();
  QStringList traits;
  for (const Trait trait : kTraits) {
    if (op.traits.contains(trait)) traits << qt(titleOf(trait));
  }
  sheet_->addRow("Category", qt(op.category));
  if (op.type != op.category) sheet_->addRow("Type", qt(op.type));
  sheet_->addRow("Is", traits.join(", "));
  sheet_->addRow("Program", qt(origin.program));
  if (const std::string place = placeInProgram(state_.profile(), op); !place.empty())
    sheet_->addRow("HLO", "Look inside",
                   [this, place] { state_.show({.place = Evidence::Place::Hlo, .query = place}); });
  sheet_->addRow("Framework op", qt(origin.frameworkOp));
  if (origin.cost)
    sheet_->addRow("Each call",
                   qt(formatWithPrefix(origin.cost->flops, "FLOP") + ", " + formatBytes(origin.cost->bytes)));
}

// What the row's own name says already is left out.
void Inspector::addOwners(const PickedOp& picked) {
  constexpr size_t kMostRows = 3;
  const Profile& profile = state_.profile();
  for (const auto& [by, rows] : picked.owners) {
    const bool ofOwnOp =
        hasOneOpInEachRow(picked.by) &&
        (by == GroupBy::Name ||
         (rows.size() == 1 && (by == GroupBy::Operator || !profile.ops[picked.row.op].origin().source.empty())));
    if (by == picked.by || ofOwnOp) continue;
    sheet_->addHeading(by == GroupBy::Name ? qt(titleOf(picked.row.section))
                                           : qt(titleOf(by == GroupBy::Layer ? GroupBy::Module : by)));
    for (const OpRow& row : topOf(rows, kMostRows)) {
      const bool named = row.name != picked.row.name || row.shape.empty();
      // A name without spaces would not wrap beside its share.
      const QString label = namesPaths(by)
                                ? labelOf(profile, row, by)
                                : fontMetrics().elidedText(labelOf(profile, row, by), Qt::ElideMiddle, width() - 96);
      const QString text = (named ? label + ' ' : QString()) + qt(noteOf(profile, row, by));
      const auto pick = [this, row, grouping = by] { state_.pickOp(row, false, grouping); };
      sheet_->addShare(qt(formatPercent(picked.row.selfNs > 0 ? std::min(row.selfNs / picked.row.selfNs, 1.0) : 0)),
                       text.trimmed(), pick);
    }
    if (rows.size() > kMostRows) sheet_->addBlock(QString("and %1 more").arg(rows.size() - kMostRows), false);
  }
}

void Inspector::addEditorLink(const QString& name, const std::string& source) {
  sheet_->addRow(name, qt(afterLast(source, "/")), [this, source] { openingSource(source)(state_); });
}

void Inspector::addGeneratedCode(const OpOrigin& origin) {
  if (origin.kernelFile.empty()) return;
  sheet_->addHeading("Generated code", qt(origin.kernelFile));
  addEditorLink("Open in editor", origin.kernelFile + ":1");
  sheet_->addRow("Block sizes", qt(origin.kernelKwargs));
  sheet_->addRow("Runs with", qt(origin.kernelSchedule));
}

void Inspector::addSource(const std::string& source, const std::string& function, std::span<const StackFrame> stack) {
  if (source.empty() && stack.empty()) return;
  sheet_->addHeading("Source", qt(source));
  addEditorLink("Open in editor", source);
  sheet_->addRow("Function", qt(function));
  if (stack.empty()) sheet_->addBlock(qt(source), true);
  const auto toggle = [this] {
    showsLibraryFrames_ = !showsLibraryFrames_;
    const int scroll = sheet_->verticalScrollBar()->value();
    refresh();
    sheet_->verticalScrollBar()->setValue(scroll);
  };
  while (!stack.empty()) {
    const auto run = static_cast<size_t>(std::ranges::find(stack, false, &StackFrame::inLibrary) - stack.begin());
    if (run > 1)
      sheet_->addLink(qt(countOf(static_cast<int64_t>(run), "library frame")) + (showsLibraryFrames_ ? ":" : "…"),
                      toggle);
    for (const StackFrame& frame : stack.first(run <= 1 ? 1 : (showsLibraryFrames_ ? run : 0)))
      sheet_->addFrame(qt(frame.text), frame.inLibrary);
    stack = stack.subspan(std::max<size_t>(run, 1));
  }
}

void Inspector::addFullName(const std::string& name) {
  sheet_->addHeading("Full name", qt(name));
  sheet_->addBlock(qt(name), true);
}

}  // namespace opscope
