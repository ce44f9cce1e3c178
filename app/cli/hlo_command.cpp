#include "app/cli/invocation.h"
#include "model/base/errors.h"
#include "model/tables/answers/hlo_answer.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  const HloQuestion question{invocation.value("program"), invocation.value("op"), invocation.count("top")};
  Profiles profiles;
  std::vector<std::vector<ProgramStudy>> studies;
  for (const Capture& profile : invocation.load()) {
    std::vector<std::string> warnings;
    absl::StatusOr<std::vector<ProgramStudy>> own = studiesFor(*profile, question, warnings);
    for (const std::string& warning : warnings) invocation.report(profile->file + ": warning: " + warning);
    if (!own.ok()) {
      invocation.failFor({{profile->file, std::string(own.status().message()), adviceOf(own.status())}});
      continue;
    }
    profiles.push_back(profile);
    studies.push_back(*std::move(own));
  }
  if (profiles.empty()) return;
  if (invocation.isSet("json")) return invocation.print(hloJson(profiles, studies, question));
  for (size_t index = 0; index < profiles.size(); ++index)
    invocation.print(hloText(*profiles[index], studies[index], question));
}

}  // namespace

Subcommand hloCommand() {
  return {"hlo",
          "Shows XLA's programs: their instructions, what is inside a fusion, and their plan for memory.",
          "opscope hlo logdir/ --op fusion.42",
          {{"json", "Write JSON, in nanoseconds and bytes."},
           {"program", "Only the program of this name or id.", "PROGRAM"},
           {"op", "This instruction, with its operands, users and body.", "NAME"},
           {"top", "Only the first N of each list (for text, 10 unless given).", "N"},
           Invocation::profileOptions()[0]},
          run};
}

}  // namespace opscope::cli
