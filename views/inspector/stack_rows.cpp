#include "views/inspector/stack_rows.h"

#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/inspector/editor.h"
#include "views/state/view_state.h"

namespace opscope {

Action openingSource(const std::string& source) {
  if (source.empty()) return {};
  return [source](ViewState& state) {
    const absl::Status opened = openInEditor(qt(source), qt(state.profile().file));
    if (!opened.ok()) emit state.notice(qt(std::string(opened.message())));
  };
}

void addStackRows(const Stacks& stacks, StackId stack, size_t mostRows, CardTable& table) {
  constexpr size_t kMostHovered = 12;
  const std::vector<const Stacks::Frame*> all = stacks.framesOf(stack);
  for (std::span<const Stacks::Frame* const> rest = all; !rest.empty() && mostRows-- > 0;) {
    const auto run = std::max<size_t>(
        static_cast<size_t>(std::ranges::find(rest, false, &Stacks::Frame::inLibrary) - rest.begin()), 1);
    CardTable::Row row{.cells = {lineOf(rest[0]->name)},
                       .hover = {lineOf(rest[0]->name), std::nullopt, {lineOf(rest[0]->source)}},
                       .action = openingSource(rest[0]->source)};
    if (run > 1) {
      // Python's frames say more than those of C++ around them.
      const auto python =
          std::ranges::find_if(rest.first(run), [](const Stacks::Frame* frame) { return !frame->source.empty(); });
      const bool hasPython = python != rest.first(run).end();
      row = {.cells = {qt(countOf(static_cast<int64_t>(run), "library frame"))},
             .note = hasPython ? lineOf((*python)->name)
                               : (run == all.size() ? lineOf(stacks.names[stacks.nodes[stack].module]) : ""),
             .action = openingSource(hasPython ? (*python)->source : "")};
      row.hover.title = row.cells[0];
      for (const Stacks::Frame* frame : rest.first(run)) {
        if (row.hover.lines.size() < static_cast<qsizetype>(kMostHovered) && (!hasPython || !frame->source.empty()))
          row.hover.lines << lineOf(frame->name);
      }
    }
    table.rows.push_back(std::move(row));
    rest = rest.subspan(run);
  }
}

}  // namespace opscope
