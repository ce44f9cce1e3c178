#include "app/cli/invocation.h"
#include "views/figures/saving.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  if (invocation.outputPath().isEmpty()) invocation.fail("name the result with -o FILE.json or -o FILE.json.gz");
  const auto profile = invocation.onlyOne(invocation.load(invocation.paths(), {.inspectable = true}), "a trace holds");
  if (!profile) return;
  invocation.failUnless(saveTrace(*profile, invocation.outputPath(), invocation.paths()));
  if (invocation.failed()) return;
  if (profile->clock.kind == Clock::Kind::Dumps)
    invocation.report("warning: The reports have no times, so they lie a second apart.");
  if (!profile->aggregates.empty()) invocation.report("warning: Runs that have no position in time are left out.");
}

}  // namespace

Subcommand convertCommand() {
  return {"convert",
          "Writes a profile's slices and series as Chrome JSON, for other viewers.",
          "opscope convert run.ireeprof -o run.json.gz",
          QList<QCommandLineOption>{
              {{"o", "output"}, "The file to write, or - for standard output; compressed if it ends in .gz.", "FILE"}} +
              Invocation::profileOptions(),
          run,
          "PATH"};
}

}  // namespace opscope::cli
