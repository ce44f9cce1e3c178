#include "app/cli/figure_options.h"
#include "app/cli/replaying.h"
#include "model/base/errors.h"
#include "model/tables/answers/path_answer.h"
#include "views/pages/path/path_spec.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  if (std::ranges::none_of(kPathView.commandLine.flags, [&](const Flag& flag) { return invocation.isSet(flag.name); }))
    invocation.followPage(kPathView.id);
  const std::vector<Change> changes = viewOptionsOf(invocation, kPathView, Profile()).as<PathOptions>().changes;
  const std::optional<Replays> replays = loadReplays(invocation, 0);
  if (!replays) return;
  const absl::StatusOr<Prediction> changed = replays->predict(changes);
  if (!changed.ok())
    return invocation.failFor(
        {{replays->profile->file, std::string(changed.status().message()), adviceOf(changed.status())}});

  const PathAnswer answer{replays->graph, replays->path, replays->caveats};
  const std::vector<Prediction> suggestions = changes.empty() ? replays->suggest() : std::vector<Prediction>();
  if (invocation.isSet("json"))
    return invocation.print(whatIfJson(answer, replays->predict({}).value(), *changed, suggestions));
  invocation.print(changes.empty() ? suggestionsText(answer, suggestions)
                                   : predictionText(answer, *changed, replays->textOf(*changed)));
}

}  // namespace

Subcommand whatIfCommand() {
  QList<QCommandLineOption> options = {{"json", "Write JSON, in nanoseconds."}, Invocation::profileOptions()[0]};
  for (const Flag& flag : kPathView.commandLine.flags) {
    QString help = flag.help;
    help[0] = help[0].toUpper();
    options.emplace_back(flag.name, help, flag.valueName);
  }
  return {"whatif", "Predicts the step time after a change; without one, ranks the usual changes.",
          "opscope whatif trace.json.gz --speedup op:DataLoader=inf --speedup class:matmul=2", options, run};
}

}  // namespace opscope::cli
