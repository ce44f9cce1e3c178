#include "views/pages/overview/table_cards.h"

#include "model/tables/op_columns.h"
#include "model/tables/summary_columns.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/cards/op_columns.h"
#include "views/cards/table_card.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

using ByClass = std::array<double, kOpClasses.size()>;

ByClass sharesOf(ByClass parts, double whole) {
  for (double& part : parts) part = whole > 0 ? part / whole : 0;
  return parts;
}

CardTable selfTimeTable(const Profile& profile, const QString& nameTitle) {
  return {.nameTitle = nameTitle,
          .columns = {{"Self", profile.clock.kind == Clock::Kind::Samples ? 104 : 72}, {"Share", 56}},
          .withBars = true};
}

QStringList selfTimeCells(const Profile& profile, const QString& name, double ns, const Breakdown& breakdown) {
  return {name, qt(profile.clock.format(ns)), qt(formatPercent(ns > 0 ? ns / breakdown.selfNs : 0))};
}

}  // namespace

Card topOpsCard(const Profile& profile, const std::vector<OpRow>& rows, const Breakdown& breakdown, GroupBy by) {
  constexpr size_t kMostRows = 6;
  CardTable table = selfTimeTable(profile, qt(by == GroupBy::Name ? titleOf(rows[0].section) : titleOf(by)));
  double restNs = breakdown.selfNs;
  for (const OpRow& row : std::span(rows).first(rows.size() > kMostRows + 1 ? kMostRows : rows.size())) {
    const Op& op = profile.ops[row.op];
    const QString calls =
        profile.clock.kind == Clock::Kind::Samples
            ? qt(profile.clock.format(row.totalNs)) + " with what it calls"
            : qt(countOf(row.count, nounOfCalls(row, by)) + ", " + formatDuration(row.meanNs()) + " each");
    table.rows.push_back({.cells = selfTimeCells(profile, labelOf(profile, row.name), row.selfNs, breakdown),
                          .note = lineOf(op.origin().program.empty() ? hintOf(profile, row.name) : op.origin().program),
                          .swatch = op.opClass,
                          .bar = sharesOf(row.selfByClassNs, rows[0].selfNs),
                          .hover = {labelOf(profile, row.name), op.opClass, {calls}},
                          .action = [row, by](ViewState& state) { state.pickOp(row, false, by); }});
    restNs -= row.selfNs;
  }
  if (const size_t rest = rows.size() - table.rows.size(); rest > 0) {
    table.rows.push_back({.cells = selfTimeCells(profile, qt(formatCount(static_cast<int64_t>(rest))) + " others",
                                                 std::max(restNs, 0.0), breakdown),
                          .action = [by](ViewState& state) {
                            state.setGrouping(by);
                            emit state.revealPlace(Evidence::Place::Ops, {});
                          }});
  }
  if (by == GroupBy::Name) return tableCard("Top ops", {}, std::move(table));
  return tableCard("Device time by operator", qt(coverageText(rows, by)), std::move(table));
}

Card graphsCard(const Profile& profile) {
  constexpr size_t kMostRows = 4;
  const Columns<ReplayedGraph> columns = graphColumns(Output::Window, profile);
  CardTable table = cardTableOf(columns, {52, 40, 68, 50, 58});
  bool allTied = true;
  for (const ReplayedGraph& graph : topOf(profile.graphs, kMostRows)) {
    const bool tied = graph.tiedReplays == graph.replays;
    allTied = allTied && tied;
    table.rows.push_back({.cells = cellsOf(columns, graph),
                          .hover = {qt(countOf(graph.kernels, "kernel")),
                                    std::nullopt,
                                    {tied ? "Each has the operator of its capture"
                                          : "Record the capture too, to see whose these kernels are"}}});
  }
  QStringList notes;
  if (!allTied) notes << "not all have their capture";
  if (profile.graphs.size() > kMostRows) notes << QString("%1 of %2").arg(kMostRows).arg(profile.graphs.size());
  return tableCard("Graphs", notes.join(" · "), std::move(table));
}

Card classesCard(const Profile& profile, const Breakdown& breakdown) {
  CardTable table = selfTimeTable(profile, "Class");
  for (const Share& share : breakdown.classes) {
    const OpClass opClass = *std::ranges::find(kOpClasses, share.name, [](OpClass one) { return idOf(one); });
    table.rows.push_back({.cells = selfTimeCells(profile, qt(titleOf(opClass)), share.selfNs, breakdown),
                          .swatch = opClass,
                          .bar = sharesOf(share.byClassNs, breakdown.classes[0].selfNs),
                          .action = [id = share.name](ViewState& state) {
                            state.show({.place = Evidence::Place::Ops, .query = "class:" + id});
                          }});
  }
  return tableCard("Classes", breakdown.guessedClasses ? "guessed from names" : "", std::move(table));
}

Card collectivesCard(const std::vector<CollectiveRow>& rows) {
  const Columns<CollectiveRow> columns = collectiveColumns(Output::Window);
  CardTable table = cardTableOf(columns, {84, 84, 68, 92, 96, 96});
  for (const CollectiveRow& row : rows) {
    QStringList notes;
    if (!row.group.empty()) notes << "group " + lineOf(row.group);
    if (row.ranks) notes << qt(countOf(*row.ranks, "rank"));
    table.rows.push_back(
        {.cells = cellsOf(columns, row),
         .note = notes.join(", "),
         .swatch = OpClass::Comm,
         .hover = {qt(idOf(row.kind)),
                   OpClass::Comm,
                   {"Exposed: while nothing computed", "Algorithm: bytes over time, the wait for late ranks included",
                    "Bus: that, times the share of the bytes that each link carries",
                    "Click to go to the longest call"}},
         .action = [slice = row.longest](ViewState& state) { state.selectAndReveal(slice); }});
  }
  const bool sized = std::ranges::any_of(rows, [](const CollectiveRow& row) { return row.bytes > 0; });
  if (!sized) table.columns.resize(3);
  return tableCard("Collectives", sized ? "" : "sizes not recorded", std::move(table),
                   sized ? Card::Width::Full : Card::Width::Column);
}

Card threadsCard(const Profile& profile, const ThreadBalance& balance) {
  constexpr size_t kMostRows = 16;
  const Columns<ThreadTimes> columns = threadColumns(Output::Window, profile);
  CardTable table = cardTableOf(columns, {72, 56});
  table.withBars = true;
  for (const ThreadTimes& thread : std::span(balance.threads).first(std::min(balance.threads.size(), kMostRows))) {
    ByClass parts{};
    parts[static_cast<size_t>(OpClass::Matmul)] = thread.kernelNs;
    parts[static_cast<size_t>(OpClass::Copy)] = thread.packNs;
    parts[static_cast<size_t>(OpClass::Other)] = thread.waitNs;
    table.rows.push_back({.cells = cellsOf(columns, thread),
                          .bar = sharesOf(parts, balance.spanNs),
                          .action = [](ViewState& state) { emit state.revealPlace(Evidence::Place::Blocks, {}); }});
  }
  return tableCard("Threads",
                   balance.threads.size() > kMostRows
                       ? QString("the first %1 of %2").arg(kMostRows).arg(balance.threads.size())
                       : "",
                   std::move(table));
}

}  // namespace opscope
