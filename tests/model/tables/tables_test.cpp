#include <QTest>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "model/tables/answers/ops_answer.h"
#include "model/tables/answers/summary_answer.h"
#include "model/tables/data_tables.h"
#include "model/tables/json.h"
#include "model/tables/op_columns.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

struct CallRow {
  std::string name;
  int64_t count = 0;
  std::optional<double> ns;
  std::optional<double> rate;
};

Columns<CallRow> callColumns(Output output) {
  using C = TableColumn<CallRow>;
  return columnsIn<CallRow>(
      output,
      {C("name", "Name", Unit::None, "", &CallRow::name), C("count", "Calls", Unit::Count, "", &CallRow::count),
       C("time_ns", "Time", Unit::Nanoseconds, "", &CallRow::ns).expected(),
       C("rate", "Rate", Unit::PerSecond, "", &CallRow::rate).only({Output::Json, Output::Data})},
      nameLastIn(output));
}

std::vector<CallRow> twoCalls() { return {{"=a|b", 12'000, 1500.00049, 0.00049}, {"c", 1}}; }

std::string csvOf(const Table& table) {
  std::string text;
  writeCsv(table, [&](std::string_view line) { text += line; });
  return text;
}

std::string idsOf(const Columns<OpRow>& columns) {
  std::string ids;
  for (const TableColumn<OpRow>& column : columns) ids += (ids.empty() ? "" : " ") + column.spec().id;
  return ids;
}

}  // namespace

class TablesTest : public QObject {
  Q_OBJECT

 private slots:
  void aColumnHasTheTypeOfItsValues() {
    const Table table = tableOf(callColumns(Output::Data), {});
    QCOMPARE(table.columns[0].type, CellType::Text);
    QCOMPARE(table.columns[1].type, CellType::Integer);
    QCOMPARE(table.columns[2].type, CellType::Number);
  }

  void oneListFeedsEveryOutput() {
    const std::vector<CallRow> calls = twoCalls();
    QCOMPARE(jsonRows(tableOf(callColumns(Output::Json), calls)).dump(),
             "[{\"name\":\"=a|b\",\"count\":12000,\"time_ns\":1500,\"rate\":0.00049},"
             "{\"name\":\"c\",\"count\":1,\"time_ns\":null}]");
    QCOMPARE(csvOf(tableOf(callColumns(Output::Data), calls)),
             "name,count,time_ns,rate\n'=a|b,12000,1500,0.00049\nc,1,,\n");
    const TextTable shown = textTableOf(callColumns(Output::Text), calls);
    QCOMPARE(alignedText(shown), "   Calls     Time  Name\n  12,000  1.50\u00A0µs  =a|b\n       1        -  c\n");
    QCOMPARE(markdownTable(shown),
             "| Calls | Time | Name |\n| ---: | ---: | --- |\n"
             "| 12,000 | 1.50\u00A0µs | <code>=a&#124;b</code> |\n| 1 | - | <code>c</code> |\n");
  }

  void rowsAreMadeAsTheyAreRead() {
    int made = 0;
    const Table table = tableFrom(callColumns(Output::Data), [&](const auto& add) {
      while (made < 3) add(CallRow{.count = ++made});
    });
    std::vector<int> madeByLine;
    writeCsv(table, [&](std::string_view /*line*/) { madeByLine.push_back(made); });
    QCOMPARE(madeByLine, (std::vector{0, 1, 2, 3}));
  }

  void onlyAShortTableIsCollected() {
    const std::vector<CallRow> calls = twoCalls();
    const Table table = tableOf(callColumns(Output::Data), calls);
    QCOMPARE(collected(table, 2).value().rows[1], (TextTable::Row{"c", "1", "", ""}));
    QVERIFY(!collected(table, 1));
  }

  void jsonKeepsNumbersExact() {
    QCOMPARE(jsonNs(1234.56789).dump(), "1234.568");
    QCOMPARE(jsonNs(1.7e18).dump(), "1700000000000000000");
    QCOMPARE(jsonNumber(1e300).dump(), "1e+300");
    QCOMPARE(jsonNumber(std::numeric_limits<double>::infinity()).dump(), "null");
    QCOMPARE(jsonNs(std::numeric_limits<double>::quiet_NaN()).dump(), "null");
    const Columns<Cell> columns = {{"bits", "Bits", Unit::Bitfield, "", std::identity()}};
    const std::vector<Cell> cells = {std::numeric_limits<uint64_t>::max(), std::numeric_limits<int64_t>::min()};
    QCOMPARE(jsonRows(tableOf(columns, cells)).dump(),
             "[{\"bits\":18446744073709551615},{\"bits\":-9223372036854775808}]");
  }

  void jsonTakesAnyBytes() {
    QCOMPARE(indentedText(jsonText("\"\x01\xE2\x82")), "\"\\\"\\u0001\uFFFD\uFFFD\"");
    QCOMPARE(indentedText("raw\xFF"), "\"raw\uFFFD\"");
  }

  void opsKeepTheOrderOfTheirColumns() {
    const auto profile = loadBytes(smallGpuTrace());
    QCOMPARE(idsOf(opColumns(Output::Data, *profile, {})),
             "name category class side count total_ns self_ns min_ns mean_ns p50_ns p99_ns max_ns stddev_ns shape "
             "program section file flops_per_second bytes_per_second launched_ns share_of_peak bound");
    QCOMPARE(idsOf(opColumns(Output::Text, *profile, {})),
             "self_ns share total_ns count mean_ns p50_ns p99_ns max_ns class name");
    QCOMPARE(idsOf(opColumns(Output::Report, *profile, {.withSpread = false})),
             "name class side count self_ns total_ns");
  }

  void everyColumnOfOpsIsDescribedOnce() {
    const auto profile = loadBytes(smallGpuTrace());
    for (const Output output : {Output::Json, Output::Data, Output::Text, Output::Window, Output::Report}) {
      std::set<std::string> ids;
      for (const TableColumn<OpRow>& column : opColumns(output, *profile, {})) {
        const ColumnSpec& spec = column.spec();
        QVERIFY2(ids.insert(spec.id).second, spec.id.c_str());
        QVERIFY2(!spec.title.empty(), spec.id.c_str());
        QVERIFY2(!spec.meaning.empty(), spec.id.c_str());
        QCOMPARE(spec.unit == Unit::Nanoseconds, spec.id.ends_with("_ns"));
      }
    }
  }

  void aViewsDataIsTyped() {
    const auto profile = loadEvents({slice("aten::mm", 10, 2.5)});
    std::vector<Cell> row;
    slicesData(*profile, {}).forEachRow([&](std::span<const Cell> cells) { row.assign(cells.begin(), cells.end()); });
    QCOMPARE(std::get<std::string>(row.at(3)), "matmul");
    QCOMPARE(std::get<double>(row.at(5)), 2500);
  }

  void severalProfilesAreOneAnswer() {
    const std::vector<Capture> profiles = {Capture(loadEvents({slice("a", 0, 1), slice("b", 1, 2)})),
                                           Capture(loadEvents({slice("c", 0, 3)}))};
    const auto rowsOf = [](const Profile& profile) { return opStatistics(profile, {}, {profile.mainSections}); };
    const EachProfile each = [&](const auto& visit) { std::ranges::for_each(profiles, visit); };
    const Json ops = Json::parse(opsJson(each, rowsOf, {.by = GroupBy::Name}, 1));
    QCOMPARE(ops.at("schema").dump(), "1");
    QCOMPARE(ops.at("profiles").at(0).at("ops").size(), size_t{1});
    QCOMPARE(ops.at("profiles").at(1).at("ops").at(0).at("p50_ns").dump(), "3000");
    QCOMPARE(std::ranges::count(opsCsv(each, rowsOf, {.by = GroupBy::Name}, 1), '\n'), 3);
    const Json summary = Json::parse(summaryJson(profiles, [](const Capture& one) { return summarise(one); }, {}));
    QCOMPARE(summary.at("profiles").at(0).at("ops").at(0).at("self_ns").dump(), "2000");
    QVERIFY(!summary.at("profiles").at(0).at("ops").at(0).contains("p50_ns"));
  }
};

QTEST_APPLESS_MAIN(TablesTest)
#include "tables_test.moc"
