#include "model/tables/comparison_columns.h"

#include <fmt/format.h>

#include "model/digest/compare/wording.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using Row = const ComparedItem*;
using C = TableColumn<Row>;
using enum Output;

bool isTime(Row row) { return row->item().unit == Unit::Nanoseconds; }
bool isOp(Row row) { return row->item().kind == RunItem::Kind::Op; }

std::string nameAmong(const std::vector<Row>& listed, const ShortNames& names, Row row) {
  constexpr size_t kLongestName = 72;
  const RunItem& item = row->item();
  const bool isShared =
      std::ranges::any_of(listed, [&](Row other) { return other != row && other->item().name == item.name; });
  const std::string name = names.of(item.name);
  return truncated(isShared && !item.note.empty() ? fmt::format("{} {}", name, item.note) : name, kLongestName);
}

}  // namespace

Columns<Row> comparisonColumns(Output output, const Comparison& comparison, const std::vector<Row>& listed) {
  // JSON has times under keys of their own, and the others under these.
  const auto inOwnUnit = [output](Row row) { return output != Json || !isTime(row); };
  const auto figure = [&](const char* id, const char* title, const char* meaning, double Difference::* value,
                          Verdict lacking) {
    return C(id, title, Unit::None, meaning, [=](Row row) { return when(inOwnUnit(row), row->change.*value); })
        .shownAs([=, &comparison](Row row) {
          return when(row->change.verdict != lacking, formatFigure(comparison, row->change.*value, row->item().unit));
        });
  };
  const auto time = [](const char* id, const char* title, double Difference::* value) {
    return C(id, title, Unit::Nanoseconds, "0 for what is no time",
             [=](Row row) { return isTime(row) ? row->change.*value : 0; })
        .only({Json});
  };
  const auto calls = [output](const char* id, const char* title, RunItem ComparedItem::* run) {
    return C(id, title, Unit::Count, "Divided by the basis, as the figures are",
             [=](Row row) {
               const std::optional<double> count = (row->*run).calls;
               return output == Json ? when(row->item().calls.has_value(), count.value_or(0)) : count;
             })
        .only({Json, Data});
  };
  Columns<Row> columns = {
      C("name", "Name", Unit::None, "What is compared",
        [](Row row) {
          return row->item().name;
        }).shownAs([listed, names = shortNamesOf(listed), byOwner = comparison.by.has_value()](Row row) {
        return byOwner ? std::string(trimmed(row->item().name + ' ' + row->item().note))
                       : nameAmong(listed, names, row);
      }),
      C("kind", "Kind", Unit::None, "An op, class, metric, counter or memory",
        [](Row row) {
          return row->item().kind;
        }).only({Json, Data}),
      C("verdict", "Verdict", Unit::None, "Whether it changed by more than the noise",
        [](Row row) { return row->change.verdict; })
          .shownAs([](Row row) { return verdictWithCause(*row); })
          .ours(),
      C("cause", "Cause", Unit::None, "Whether the number of calls or their length explains it",
        [](Row row) {
          const std::string cause = causeText(*row);
          return when(!cause.empty(), cause);
        }).only({Json, Data}),
      C("unit", "Unit", Unit::None, "Of the figures",
        [=](Row row) {
          return when(inOwnUnit(row), row->item().unit);
        }).only({Json, Data}),
      figure("base", "Base", "In the baseline, as the mean of its repeats", &Difference::base, Verdict::Added),
      figure("new", "New", "In the new run", &Difference::next, Verdict::Removed),
      C("change", "Change", Unit::None, "The new less the base", [](Row row) { return row->change.added(); })
          .shownAs([&comparison](Row row) { return formatChange(comparison, row->change, row->item().unit); })
          .only({Text}),
      C("noise", "Noise", Unit::None, "How far from the base a further repeat may fall",
        [=](Row row) {
          return inOwnUnit(row) ? row->change.noise : std::nullopt;
        }).only({Json, Data}),
      time("base_ns", "Base", &Difference::base),
      time("new_ns", "New", &Difference::next),
      C("noise_ns", "Noise", Unit::Nanoseconds, "The noise of a time",
        [](Row row) { return isTime(row) ? row->change.noise : std::nullopt; })
          .rounded(false)
          .only({Json}),
      calls("base_calls", "Base calls", &ComparedItem::base),
      calls("new_calls", "New calls", &ComparedItem::next),
      C("class", "Class", Unit::None, "An op's kind of work",
        [](Row row) {
          return when(isOp(row), row->item().opClass);
        }).only({Json}),
      C("section", "Section", Unit::None, "The table that an op is listed in",
        [](Row row) {
          return when(isOp(row), row->item().section);
        }).only({Json}),
      C("base_name", "Base name", Unit::None, "An op's name in the baseline, where that differs",
        [](Row row) {
          return isOp(row) && row->base.name != row->item().name ? unlessEmpty(row->base.name) : std::nullopt;
        }).only({Json}),
      C(comparison.by == GroupBy::Shape ? "shape" : "function", comparison.by == GroupBy::Shape ? "Shape" : "Function",
        Unit::None, "An operator's inputs, or the function that a line lies in",
        [](Row row) { return unlessEmpty(row->item().note); })
          .only({Json, Data})
          .onlyIf(comparison.by == GroupBy::Shape || comparison.by == GroupBy::Source),
  };
  if (output == Text) return columnsIn(output, std::move(columns), {kOtherColumns, "verdict"});
  return columnsIn(output, std::move(columns));
}

}  // namespace opscope
