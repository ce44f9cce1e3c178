#include "app/cli/replaying.h"
#include "model/tables/answers/path_answer.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  constexpr size_t kRowsForPeople = 10;
  const bool json = invocation.isSet("json");
  const size_t top = invocation.count("top").value_or(json ? SIZE_MAX : kRowsForPeople);
  const std::optional<Replays> replays = loadReplays(invocation, json || invocation.isSet("step") ? top : 0);
  if (!replays) return;
  std::optional<size_t> step = invocation.count("step");
  if (step) --*step;
  const PathAnswer answer{replays->graph, replays->path, replays->caveats};
  invocation.print(json ? pathJson(answer, step, top) : pathText(answer, step, top));
}

}  // namespace

Subcommand pathCommand() {
  return {"path",
          "Shows what each step waited for: its critical path, by kind and by op.",
          "opscope path traces/ --step 3",
          {{"json", "Write JSON, in nanoseconds."},
           {"top", "Only the first N ops (for text, 10 unless given).", "N"},
           {"step", "Only the Nth step, counted from 1.", "N"},
           Invocation::profileOptions()[0]},
          run};
}

}  // namespace opscope::cli
