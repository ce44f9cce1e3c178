#include "views/pages/hlo/hlo_cards.h"

#include <numeric>

#include "model/tables/memory_columns.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"
#include "model/text/strings.h"
#include "views/inspector/stack_rows.h"

namespace opscope {
namespace {

Card listCard(const HloLook& look, const QString& title, const std::vector<InstructionId>& ids, size_t mostRows,
              Card::Width width) {
  const ProgramStudy& study = *look.study->program;
  const Columns<InstructionId> columns = instructionColumns(Output::Window, study);
  CardTable table = cardTableOf(columns, {84, 60});
  const std::span<const InstructionId> shown = topOf(ids, mostRows);
  if (std::ranges::all_of(shown, [&](InstructionId id) { return study.times[id].count == 0; })) table.columns.clear();
  for (const InstructionId id : shown) {
    const Instruction& one = look.program().instructions[id];
    QStringList operands;
    for (const InstructionId operand : topOf(one.operands, 4))
      operands << lineOf(look.program().instructions[operand].name);
    const QString call = lineOf(one.opcode) + '(' + operands.join(", ") + (one.operands.size() > 4 ? ", …)" : ")");
    table.rows.push_back(
        {.cells = cellsOf(columns, id),
         .note = lineOf(one.shape) + "  " + call,
         .hover = {lineOf(one.name), std::nullopt, {lineOf(one.shape), call, lineOf(afterLast(one.source, "/"))}},
         .action = look.walking(id)});
    if (study.times[id].count > 0) table.rows.back().swatch = study.times[id].opClass;
  }
  return tableCard(title,
                   ids.size() > mostRows
                       ? qt(formatCount(static_cast<int64_t>(mostRows)) + " of " + formatCount(std::ssize(ids)))
                       : "",
                   std::move(table), width);
}

Card detailsCard(const HloLook& look) {
  constexpr size_t kMostFrames = 6;
  const ProgramStudy& study = *look.study->program;
  const Instruction& own = look.own();
  const Computation& around = look.program().computations[own.computation];
  CardTable table{.nameTitle = lineOf(own.opcode + ' ' + own.fusionKind + own.target)};
  const auto add = [&](const char* name, const std::string& value, const Action& action = {}) {
    if (!value.empty())
      table.rows.push_back(
          {.cells = {lineOf(value)}, .note = name, .hover = {name, std::nullopt, {lineOf(value)}}, .action = action});
  };
  if (const ProgramStudy::Measured& measured = study.times[look.study->instruction]; measured.count > 0)
    add("measured",
        formatDuration(measured.selfNs) + " in " + countOf(measured.count, "call") +
            (study.wholeNs > 0 ? ", " + formatPercent(measured.selfNs / study.wholeNs) + " of the program" : ""));
  add("shape", own.shape);
  add("scope", own.scope);
  if (around.caller)
    add(around.root == look.study->instruction ? "returns it" : "runs it",
        look.program().instructions[*around.caller].name, look.walking(*around.caller));
  const Instruction& sourced = study.sourceOf(look.study->instruction);
  add(&sourced == &own ? "source" : "source of an op in its body", std::string(afterLast(sourced.source, "/")),
      openingSource(sourced.source));
  const Stacks& stacks = *look.program().stacks;
  addStackRows(stacks, stacks.nodes[sourced.stack].parent, kMostFrames, table);
  return tableCard(lineOf(own.name), {}, std::move(table));
}

}  // namespace

Cards hloCards(const HloLook& look) {
  constexpr size_t kMostFound = 10;
  constexpr size_t kMostInBody = 60;
  constexpr size_t kMostBodies = 4;
  const HloStudy& study = *look.study;
  const Instruction& own = look.own();
  Cards cards;
  if (!study.isAsked)
    cards.push_back(noticeCard(qt("This program has no instruction " + inQuotes(look.options.instruction) +
                                  ". A kernel that was replayed from a command buffer bears its own name.")));
  cards.push_back(graphCard(look));
  cards.push_back(detailsCard(look));
  const QString found = look.options.search.empty() ? "The costliest instructions" : "Found";
  cards.push_back(study.found.empty()
                      ? paragraphCard(found, "No instruction of this program has that in its name, opcode or scope.")
                      : listCard(look, found, study.found, kMostFound, Card::Width::Column));
  for (const ComputationId called : topOf(own.calls, kMostBodies)) {
    const Computation& body = look.program().computations[called];
    std::vector<InstructionId> ids(body.end - body.begin);
    std::iota(ids.begin(), ids.end(), body.begin);
    // The parameters only repeat the operands.
    if (own.isFusion())
      std::ranges::stable_partition(
          ids, [&](InstructionId id) { return look.program().instructions[id].opcode != "parameter"; });
    cards.push_back(listCard(look, (own.isFusion() ? "Its body: " : "It calls ") + lineOf(body.name), ids, kMostInBody,
                             Card::Width::Full));
  }
  if (own.operands.size() > HloLook::kMostNodes)
    cards.push_back(listCard(look, "Its operands", own.operands, kMostInBody, Card::Width::Full));
  if (own.users.size() > HloLook::kMostNodes)
    cards.push_back(listCard(look, "Its users", own.users, kMostInBody, Card::Width::Full));
  return cards;
}

}  // namespace opscope
