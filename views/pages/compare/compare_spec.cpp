#include "views/pages/compare/compare_spec.h"

#include <array>

#include "model/tables/data_tables.h"
#include "views/pages/compare/compare_page.h"

namespace opscope {
namespace {

// The help goes on from that of the flame's flag of this name.
constexpr auto kFlags = std::to_array<Flag>({{"focus", "opens this row. Both as in the CSV.", "N"}});

Figure draw(const Document& document, const ViewOptions& options) {
  const ComparedItem* opened = options.as<CompareOptions>().openedIn(*document.comparison);
  Figure figure = compareFigure(document.comparison, {.filter = options.scope.filter, .opened = opened});
  figure.data = comparisonData(document.comparison);
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  return CompareOptions{.openRow = static_cast<size_t>(flags.count("focus"))};
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  const size_t row = options.as<CompareOptions>().openRow;
  return row > 0 ? QStringList{"--focus", QString::number(row)} : QStringList();
}

}  // namespace

constexpr ViewSpec kCompareView = {
    .id = "compare",
    .title = "Compare",
    .subject = ViewSpec::Subject::Comparison,
    .hasData = [](const Document& document) { return document.comparison != nullptr; },
    .figure = draw,
    .window = {.make = makePage<ComparePage>, .key = "Ctrl+9", .order = 90},
    .report = {.order = 20},
    .commandLine = {kFlags, readFlags, writeFlags},
};

}  // namespace opscope
