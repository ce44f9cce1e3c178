#include <fmt/format.h>

#include <QTest>
#include <filesystem>
#include <random>
#include <thread>

#include "model/analysis/query/arguments.h"
#include "model/base/cancellation.h"
#include "model/sql/database.h"
#include "model/sql/guide.h"
#include "model/text/strings.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

Capture sample(const char* name) { return loadAll(samplePath(name)).profiles.at(0); }

std::vector<std::string> rowsOf(const sql::Database& database, const std::string& query) {
  std::vector<std::string> rows;
  const absl::Status status = database.run(query, [&](std::span<const Value> row) {
    rows.emplace_back();
    for (const Value& value : row) rows.back() += spellingOf(value) + '|';
    return true;
  });
  if (!status.ok()) throw std::runtime_error(query + ": " + std::string(status.message()));
  return rows;
}

}  // namespace

class SqlTest : public QObject {
  Q_OBJECT

 private slots:
  // Behind a limit, SQLite tests each row by itself and sorts by itself.
  void anIndexChangesNoAnswer() {
    constexpr std::array kColumns = {"id",   "name",   "category", "class", "track", "start_ns", "end_ns",
                                     "step", "parent", "launch",   "op",    "depth", "operator"};
    constexpr std::array kRelations = {"=", "=", "<", "<=", ">", ">=", "is", "collate nocase ="};
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
    for (const char* name : {"pytorch-gpu-synthetic.json.gz", "jax-transformer.xplane.pb.gz"}) {
      const Capture capture = sample(name);
      const sql::Database database(capture);
      size_t found = 0;
      for (int turn = 0; turn < 150; ++turn) {
        const size_t slice = random() % capture->slices.size();
        std::string where = "1";
        for (size_t count = random() % 4; count > 0; --count) {
          const char* column = kColumns[random() % kColumns.size()];
          const std::array operands = {std::string(column), std::string(column), fmt::format("upper({})", column),
                                       fmt::format("{} + 0.5", column)};
          where += fmt::format(" and {} {} (select {} from slices where id = {})", column,
                               kRelations[random() % kRelations.size()], operands[random() % operands.size()], slice);
        }
        const char* group = kColumns[random() % kColumns.size()];
        const auto from = [&](const char* source) {
          return rowsOf(database,
                        fmt::format("select {0}, count(*), sum(id) from {1} where {2} group by {0} order by {0}", group,
                                    source, where));
        };
        const std::vector<std::string> rows = from("slices");
        QVERIFY2(rows == from("(select * from slices limit 1e9)"), where.c_str());
        found += rows.empty() ? 0 : 1;
      }
      QVERIFY(found > 75);
    }
  }

  void slicesAddUpToOps() {
    const sql::Database database(sample("pytorch-transformer.json.gz"));
    QCOMPARE(rowsOf(database,
                    "select op, count(*), 1.0 * sum(self_ns), percentile(duration_ns, 99) from slices where section = "
                    "'host' group by op"),
             rowsOf(database, "select id, count, self_ns, p99_ns from ops where section = 'host' order by id"));
  }

  void theCallsOfAScopeAreThoseThatItsOpsCount() {
    const Capture capture = sample("pytorch-gpu-synthetic.json.gz");
    const sql::Database database(capture);
    const TimeRange part{capture->duration / 5, capture->duration / 2};
    for (const Scope& scope : {Scope{part}, Scope{.range = part, .byLaunch = true},
                               Scope{.range = capture->steps[1].range, .byLaunch = true},
                               Scope{.tracks = {0, 1}, .filter = queryOf("-it's dur>9us")}}) {
      int64_t calls = 0;
      for (const OpRow& row : opStatistics(*capture, scope, {capture->mainSections})) calls += row.count;
      QVERIFY(calls > 0);
      QCOMPARE(std::ssize(rowsOf(database, sql::queryForCalls(*capture, scope, capture->mainSections, {}))), calls);
    }
  }

  void eachExampleRunsOnEverySampleAndAnswersOnSome() {
    std::vector<size_t> rows(sql::examples().size());
    std::vector<std::string> paths = {casePath("query/kernels.json")};
    for (const auto& file : std::filesystem::directory_iterator(samplePath(""))) paths.push_back(file.path());
    for (const std::string& path : paths) {
      const sql::Database database(loadAll(path).profiles.at(0));
      for (size_t index = 0; index < rows.size(); ++index)
        rows[index] += rowsOf(database, sql::examples()[index].text).size();
    }
    for (size_t index = 0; index < rows.size(); ++index) QVERIFY2(rows[index] > 0, sql::examples()[index].title);
  }

  void aKeyInBulkIsWhatEachSliceShows() {
    for (const std::string& path : {casePath("query/kernels.json"), samplePath("pytorch-transformer.json.gz"),
                                    samplePath("nsys-synthetic.sqlite.gz")}) {
      const auto profile = loadOne(path);
      std::vector<std::vector<Property>> all(profile->slices.size());
      for (SliceId slice = 0; slice < all.size(); ++slice) {
        if (const uint64_t locator = profile->slices.locator[slice]; locator != kNoLocator)
          all[slice] = profile->tracks[profile->trackOf(slice)].arguments->read(locator).value();
      }
      const std::vector<std::string> names = argumentNamesOf(*profile);
      QVERIFY(names.size() > 3);
      for (const std::string& name : names) {
        if (!name.starts_with(kArgumentPrefix)) continue;
        const auto column = argumentColumn(*profile, name);
        for (SliceId slice = 0; slice < all.size(); ++slice) {
          const auto own = std::ranges::find(all[slice], name.substr(kArgumentPrefix.size()), &Property::name);
          QVERIFY2(column->values[slice] == (own == all[slice].end() ? Value() : typed(own->value)), name.c_str());
        }
      }
    }
  }

  void aQueryTouchesNoFile() {
    const sql::Database database(sample("ruy-768.trace"));
    const std::string path = writeFile("beside", "") + ".db";
    for (const std::string& query :
         {fmt::format("attach '{}' as other", path), fmt::format("vacuum into '{}'", path),
          fmt::format("select load_extension('{}')", path), fmt::format("select 1; attach '{}' as other", path),
          std::string("create table t(x)"), std::string("delete from slices"), std::string("pragma temp_store = file"),
          std::string("select * from pragma_database_list"), std::string("begin")})
      QVERIFY2(!database.resultOf(query).ok(), query.c_str());
    QVERIFY(!std::filesystem::exists(path));
    QCOMPARE(rowsOf(database, "select sum(value) from json_each('[1, 2]'); -- a comment").at(0), "3|");
  }

  void anEndlessQueryIsCancelledAndTheNextRuns() {
    const sql::Database database(sample("ruy-768.trace"));
    std::atomic<bool> cancelled = false;
    {
      const CancellationScope scope(&cancelled);
      const std::jthread canceller([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        cancelled = true;
      });
      QVERIFY_THROWS_EXCEPTION(
          Cancelled,
          database.resultOf("with recursive n(x) as (select 1 union all select x from n) select count(*) from n")
              .IgnoreError());
    }
    QCOMPARE(rowsOf(database, "select 1").size(), 1U);
  }

  void anArgumentOfAFileThatHasChangedIsAnError() {
    const std::string path = writeFile("changing.json", smallGpuTrace());
    const sql::Database database(loadAll(path).profiles.at(0));
    writeFile("changing.json", "[]");
    QVERIFY(contains(std::string(database.resultOf("select arg(id, 'correlation') from slices").status().message()),
                     "changed"));
  }
};

QTEST_GUILESS_MAIN(SqlTest)
#include "sql_test.moc"
