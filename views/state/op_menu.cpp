#include "views/state/op_menu.h"

#include <QMenu>

#include "model/text/names.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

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

void showOpMenu(ViewState& state, std::optional<OpId> op, QWidget* parent, QPoint at) {
  auto* menu = new QMenu(parent);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  if (op) emit state.opMenuOpening(menu, *op);
  addStepEntries(*menu, state, op);
  if (menu->isEmpty()) return menu->deleteLater();
  menu->popup(at);
}

}  // namespace opscope
