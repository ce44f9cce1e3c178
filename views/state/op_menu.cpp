#include "views/state/op_menu.h"

#include <QMenu>

#include "model/analysis/programs/program_study.h"
#include "model/text/names.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

void addChangeEntries(QMenu& menu, ViewState& state, std::optional<OpId> id, std::optional<Change> faster) {
  if (!state.document().hasTimeline()) return;
  const auto add = [&](const char* name, const Change& change) {
    menu.addAction(name, &state, [&state, change] { state.tryChange(change); });
  };
  const Op* op = id ? &state.profile().ops[*id] : nullptr;
  if (op != nullptr && op->section != Section::Unlisted && op->kind != OpKind::Wait)
    faster = Change::ofOp(*op, Change::kFirstTry);
  if (faster) add("What if this were faster?", *faster);
  if (op != nullptr && op->traits.contains(Trait::Sync))
    add("What if this did not wait?", Change::named(Change::Target::Sync, op->name, Change::kFree));
}

void addStepEntries(QMenu& menu, ViewState& state, std::optional<OpId> op) {
  constexpr size_t kLongestName = 40;
  if (!state.document().hasTimeline()) return;
  if (op) {
    const std::string& name = state.profile().ops[*op].name;
    menu.addAction(withoutMnemonics("Start a step at each “" + lineOf(truncated(shortName(name), kLongestName)) + "”"),
                   &state, [&state, choice = StepChoice::startingAt(name)] { emit state.stepsRequested(choice); });
  }
  if (!state.profile().stepsChosenAutomatically)
    menu.addAction(kAutomaticSteps, &state, [&state] { emit state.stepsRequested({}); });
}

}  // namespace

void addOpEntries(QMenu& menu, ViewState& state, std::optional<OpId> op, std::optional<Change> faster) {
  addChangeEntries(menu, state, op, std::move(faster));
  if (const std::string place = op ? placeInProgram(state.profile(), state.profile().ops[*op]) : ""; !place.empty())
    menu.addAction("Show its HLO", &state,
                   [&state, place] { state.show({.place = Evidence::Place::Hlo, .query = place}); });
  if (op) emit state.opMenuOpening(&menu, *op);
  addStepEntries(menu, state, op);
  if (!op) return;
  const Op& own = state.profile().ops[*op];
  menu.addSeparator();
  menu.addAction("Add a note on this op…", &state,
                 [&state, name = own.name] { emit state.noteRequested({.op = name}); });
  addCopyEntry(menu, "Copy the full name", qt(own.label()));
}

}  // namespace opscope
