#include <fmt/format.h>

#include "app/cli/documents.h"
#include "app/cli/invocation.h"
#include "app/cli/replaying.h"
#include "app/cli/sql_command.h"
#include "model/analysis/ops/row_finder.h"
#include "model/analysis/path/path_by_row.h"
#include "model/sql/guide.h"
#include "model/tables/answers/ops_answer.h"
#include "model/text/names.h"

namespace opscope::cli {
namespace {

void listCalls(Invocation& invocation, std::optional<Section> section, std::optional<size_t> top) {
  if (invocation.isSet("by") || invocation.isSet("path"))
    invocation.fail("--calls lists single calls, so it takes no --by or --path");
  const Capture profile = loadAsOne(invocation, {.inspectable = true}, "--calls lists those of").first;
  if (!profile) return;
  if (profile->slices.size() == 0) return invocation.fail(profile->file + ": holds only totals, and no single calls");
  const std::string query =
      sql::queryForCalls(*profile, invocation.scopeIn(*profile), section ? EnumSet{*section} : profile->mainSections,
                         invocation.shownArguments());
  printAnswer(invocation, sql::Database(profile),
              top ? fmt::format("{} limit {}", query, std::min<size_t>(*top, INT64_MAX)) : query);
}

bool findPathTimes(Invocation& invocation, const Capture& profile, SideTable<PathTime>& times) {
  const std::optional<Replays> replays = replaysOf(invocation, profile);
  if (!replays) return false;
  for (const std::string& caveat : replays->caveats) invocation.report(profile->file + ": warning: " + caveat);
  times = pathTimesOf(replays->graph);
  return true;
}

void run(Invocation& invocation) {
  if (invocation.isSet("csv") && invocation.isSet("json")) invocation.fail("choose one of --csv and --json");
  const Grouping by = invocation.grouping();
  const OpListing listing{.by = by, .withPath = invocation.isSet("path"), .arguments = invocation.shownArguments()};

  const std::optional<Section> section = invocation.choice("section", kListedSections);
  const std::optional<size_t> top = invocation.count("top");
  if (invocation.isSet("calls")) return listCalls(invocation, section, top);
  SideTable<PathTime> pathTimes;  // Of the profile whose turn it is.
  size_t listed = 0;
  bool refused = false;
  const EachProfile eachProfile = [&](const auto& visit) {
    invocation.forEachProfile([&](const Capture& profile) {
      invocation.requireGrouping(by, *profile);
      refused = refused || needsSlices(by, *profile);
      if (!refused && listing.withPath) refused = !findPathTimes(invocation, profile, pathTimes);
      if (refused) return;
      visit(profile);
      ++listed;
    });
  };
  const auto rowsOf = [&](const Profile& profile) {
    std::vector<OpRow> rows = opStatistics(profile, invocation.scopeIn(profile),
                                           {.sections = section ? EnumSet{*section} : profile.mainSections,
                                            .by = by,
                                            .withLaunched = invocation.isSet("json") || invocation.isSet("csv")});
    if (invocation.isSet("path")) addPathTimes(profile, pathTimes, invocation.scopeIn(profile), by, rows);
    addArguments(profile, invocation.scopeIn(profile), by, listing.arguments, rows);
    return rows;
  };
  std::string text;
  if (invocation.isSet("json")) {
    text = opsJson(eachProfile, rowsOf, listing, top);
  } else if (invocation.isSet("csv")) {
    text = opsCsv(eachProfile, rowsOf, listing, top);
  } else {
    eachProfile([&](const Capture& profile) {
      text += (listed == 0 ? "" : "\n") + printable(profile->file) + '\n' +
              opsText(*profile, rowsOf(*profile), listing, top);
    });
  }
  if (listed > 0 && !refused) invocation.print(text);
}

}  // namespace

Subcommand opsCommand() {
  return {"ops", "Lists statistics for each op, by self time.",
          "opscope ops trace.json.gz --by shape --filter class:matmul --csv",
          QList<QCommandLineOption>{{"csv", "Write CSV, in nanoseconds."},
                                    {"json", "Write JSON, in nanoseconds."},
                                    {"calls", "List the calls one by one, in order of time."},
                                    {"path", "Add each row's time on the critical path."},
                                    {"top", "Only the first N rows.", "N"}} +
              Invocation::tableOptions() + Invocation::scopeOptions(),
          run};
}

}  // namespace opscope::cli
