#include "app/cli/sql_command.h"

#include "app/cli/documents.h"
#include "model/sql/answer.h"
#include "model/sql/guide.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  if (invocation.isSet("csv") && invocation.isSet("json")) invocation.fail("choose one of --csv and --json");
  if (invocation.isSet("query") == invocation.isSet("tables"))
    invocation.fail("give a query with --query SQL, or list the tables with --tables");
  const Capture profile = loadAsOne(invocation, {.inspectable = true}, "a query reads").first;
  if (!profile) return;
  if (profile->slices.size() == 0 && !profile->aggregates.empty())
    invocation.report(profile->file + ": warning: It holds only totals, so `slices` is empty. They are in `ops`.");
  const sql::Database database(profile);
  if (invocation.isSet("tables")) return invocation.print(sql::guideText(database.relations()));
  printAnswer(invocation, database, invocation.value("query"));
}

}  // namespace

void printAnswer(Invocation& invocation, const sql::Database& database, const std::string& query) {
  using enum sql::Form;
  const sql::Form form = invocation.isSet("json") ? Json : (invocation.isSet("csv") ? Csv : Text);
  invocation.failUnless(
      sql::writeAnswer(database, query, form, [&](std::string_view text) { invocation.print(text); }));
}

Subcommand sqlCommand() {
  return {"sql", "Answers a query in SQL. The ranks of a job are one database.",
          "opscope sql trace.json.gz --query \"select class, sum(self_ns) from slices where section = 'device' group "
          "by 1\"",
          QList<QCommandLineOption>{{"query", "One SELECT statement of SQLite.", "SQL"},
                                    {"tables", "List each table's columns and their meanings."},
                                    {"csv", "Write CSV."},
                                    {"json", "Write JSON."}} +
              Invocation::profileOptions(),
          run};
}

}  // namespace opscope::cli
