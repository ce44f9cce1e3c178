#include <map>

#include "app/cli/invocation.h"
#include "app/cli/replaying.h"
#include "model/analysis/path/path_by_row.h"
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
  std::map<const Profile*, SideTable<PathTime>> pathTimes;
  for (const auto& profile : invocation.isSet("path") ? profiles : Profiles()) {
    const std::optional<Replays> replays = replaysOf(invocation, profile);
    if (!replays) return;
    for (const std::string& caveat : replays->caveats) invocation.report(profile->file + ": warning: " + caveat);
    pathTimes[&*profile] = pathTimesOf(replays->graph);
  }
  const auto rowsOf = [&](const Profile& profile) {
    std::vector<OpRow> rows = opStatistics(profile, invocation.scopeIn(profile),
                                           {.sections = section ? EnumSet{*section} : profile.mainSections,
                                            .by = by,
                                            .withLaunched = invocation.isSet("json") || invocation.isSet("csv")});
    if (invocation.isSet("path")) addPathTimes(profile, pathTimes.at(&profile), invocation.scopeIn(profile), by, rows);
    return rows;
  };
  if (invocation.isSet("json")) {
    invocation.print(opsJson(profiles, rowsOf, by, top));
  } else if (invocation.isSet("csv")) {
    invocation.print(opsCsv(profiles, rowsOf, {.by = by, .withPath = invocation.isSet("path")}, top));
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
                                    {"path", "Add each row's time on the critical path."},
                                    {"top", "Only the first N rows.", "N"}} +
              Invocation::tableOptions() + Invocation::scopeOptions(),
          run};
}

}  // namespace opscope::cli
