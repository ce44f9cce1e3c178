#include "views/pages/query/query_spec.h"

#include "model/sql/answer.h"
#include "model/sql/guide.h"
#include "model/text/numbers.h"
#include "views/cards/card_grid.h"
#include "views/cards/table_card.h"
#include "views/pages/query/query_page.h"

namespace opscope {
namespace {

constexpr auto kFlags = std::to_array<Flag>({{"query", "one SELECT statement, as `opscope sql` takes it.", "SQL"}});

Card resultCard(const sql::Result& result) {
  constexpr size_t kMostRows = 30;
  CardTable table{.nameTitle = lineOf(result.columns[0].name),
                  .rows = std::vector<CardTable::Row>(std::min(result.size(), kMostRows))};
  for (size_t column = 0; column < result.columns.size(); ++column) {
    double width = widthOf(lineOf(result.columns[column].name), textFont(text_size::kTable));
    for (size_t row = 0; row < table.rows.size(); ++row) {
      table.rows[row].cells << lineOf(sql::shownText(result.columns[column], result.values[column][row]));
      width = std::max(width, widthOf(table.rows[row].cells.back(), monoFont(text_size::kTable)));
    }
    if (column > 0) table.columns.push_back({lineOf(result.columns[column].name), std::min(qRound(width) + 24, 320)});
  }
  const QString rows = qt(countOf(static_cast<int64_t>(result.size()), "row"));
  return tableCard(result.size() > kMostRows ? "The first of " + rows : rows, {}, std::move(table), Card::Width::Full);
}

Figure draw(const Document& document, const ViewOptions& options) {
  const std::string query = options.as<QueryOptions>().text();
  Figure figure = figureOf(document.profile(), {});
  const auto example = std::ranges::find(sql::examples(), query, &sql::Entry::text);
  figure.title = example != sql::examples().end() ? example->title : "Query";
  absl::StatusOr<sql::Result> made = sql::Database(document.capture()).resultOf(query);
  if (!made.ok()) {
    setBody(figure, {noticeCard(qt(std::string(made.status().message())))});
    return figure;
  }
  const auto result = std::make_shared<const sql::Result>(*std::move(made));
  Card text = paragraphCard({}, qt(query).simplified());
  text.width = Card::Width::Full;
  setBody(figure, {resultCard(*result), text});
  figure.data = sql::tableOf(result);
  return figure;
}

absl::Status check(const Document& document, const ViewOptions& options) {
  const absl::Status status =
      sql::Database(document.capture()).run(options.as<QueryOptions>().text(), [](std::span<const Value> /*row*/) {
        return true;
      });
  return status.ok() ? status : absl::InvalidArgumentError("cannot answer the query: " + std::string(status.message()));
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  const std::string query = options.as<QueryOptions>().query;
  return query.empty() ? QStringList() : QStringList{"--query", qt(query)};
}

}  // namespace

std::string QueryOptions::text() const { return query.empty() ? sql::examples()[0].text : query; }

constexpr ViewSpec kQueryView = {
    .id = "query",
    .title = "Query",
    .hasData =
        [](const Document& document) { return !document.profile().ops.empty() || !document.profile().heaps.empty(); },
    .figure = draw,
    .window = {.make = makePage<QueryPage>, .key = "Alt+Q", .order = 200, .shows = Evidence::Place::Query},
    .commandLine = {kFlags,
                    [](FlagReader& flags, const Profile& /*profile*/) -> std::any {
                      return QueryOptions{flags.value("query")};
                    },
                    writeFlags, check},
};

}  // namespace opscope
