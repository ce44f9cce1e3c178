#include "views/pages/compare/compare_spec.h"

#include <array>

#include "model/tables/data_tables.h"
#include "views/canvas/text.h"
#include "views/pages/compare/compare_page.h"

namespace opscope {
namespace {

// The help goes on from that of the flame's flag of this name.
constexpr auto kFlags = std::to_array<Flag>({{"focus", "opens this row. Both as in the CSV.", "N"}});

Figure draw(const Document& document, const ViewOptions& options) {
  const auto own = options.as<CompareOptions>();
  const std::shared_ptr<const Comparison>& comparison = own.comparisonIn(document);
  Figure figure = compareFigure(comparison, {.filter = options.scope.filter, .opened = own.openedIn(*comparison)});
  figure.data = comparisonData(comparison);
  return figure;
}

// --by has been read already, since it decides what is loaded.
std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  return CompareOptions{.openRow = static_cast<size_t>(flags.count("focus"))};
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  const auto own = options.as<CompareOptions>();
  QStringList flags;
  if (own.by) flags << "--by" << qt(idOf(*own.by));
  if (own.openRow > 0) flags << "--focus" << QString::number(own.openRow);
  return flags;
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
