#include "app/cli/invocation.h"
#include "model/tables/answers/ops_answer.h"
#include "model/text/names.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  if (invocation.isSet("csv") && invocation.isSet("json")) invocation.fail("choose one of --csv and --json");
  const GroupBy by = invocation.folded(invocation.choice("by", kGroupings)).value_or(GroupBy::Name);
  const std::optional<Section> section = invocation.choice("section", kListedSections);
  const std::optional<size_t> top = invocation.count("top");
  const Profiles profiles = invocation.load();
  for (const auto& profile : profiles) invocation.requireGrouping(by, *profile);
  if (profiles.empty() || std::ranges::any_of(profiles, [&](const auto& one) { return needsSlices(by, *one); })) return;
  const auto rowsOf = [&](const Profile& profile) {
    return opStatistics(profile, invocation.scopeIn(profile),
                        {.sections = section ? EnumSet{*section} : profile.mainSections,
                         .by = by,
                         .withLaunched = invocation.isSet("json") || invocation.isSet("csv")});
  };
  if (invocation.isSet("json")) {
    invocation.print(opsJson(profiles, rowsOf, by, top));
  } else if (invocation.isSet("csv")) {
    invocation.print(opsCsv(profiles, rowsOf, by, top));
  } else {
    for (const auto& profile : profiles) {
      invocation.print((profile == profiles[0] ? "" : "\n") + printable(profile->file) + '\n' +
                       opsText(*profile, rowsOf(*profile), by, top));
    }
  }
}

}  // namespace

Subcommand opsCommand() {
  return {"ops", "Lists statistics for each op, by self time.",
          "opscope ops trace.json.gz --by shape --filter class:matmul --csv",
          QList<QCommandLineOption>{{"csv", "Write CSV, in nanoseconds."},
                                    {"json", "Write JSON, in nanoseconds."},
                                    {"top", "Only the first N rows.", "N"}} +
              Invocation::tableOptions() + Invocation::scopeOptions(),
          run};
}

}  // namespace opscope::cli
