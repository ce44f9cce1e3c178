#include "app/cli/invocation.h"
#include "model/tables/answers/ranks_answer.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  if (const auto job = invocation.loadRanks())
    invocation.print(invocation.isSet("json") ? ranksJson(*job) : ranksText(*job));
}

}  // namespace

Subcommand ranksCommand() {
  return {"ranks",
          "Holds the ranks of a job against each other, and names the late one.",
          "opscope ranks traces/",
          {{"json", "Write JSON, in nanoseconds."}},
          run};
}

}  // namespace opscope::cli
