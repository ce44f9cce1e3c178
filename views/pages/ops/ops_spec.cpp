#include "views/pages/ops/ops_spec.h"

#include <memory>

#include "model/analysis/ops/row_finder.h"
#include "model/analysis/query/arguments.h"
#include "model/session/document_path.h"
#include "model/tables/data_tables.h"
#include "model/tables/op_columns.h"
#include "views/canvas/text.h"
#include "views/pages/ops/ops_figures.h"
#include "views/pages/ops/ops_panel.h"

namespace opscope {
namespace {

bool hasOps(const Document& document) { return !sectionsOf(document.profile()).empty(); }

OpReport reportFor(const Capture& capture, const ViewOptions& options) {
  const auto own = options.as<OpsOptions>();
  return own.section ? opReport(capture, options.scope, *own.section, own.by)
                     : firstOpReport(capture, options.scope, std::nullopt, own.by);
}

Figure drawOps(const Document& document, const ViewOptions& options) {
  const auto report = std::make_shared<OpReport>(reportFor(document.capture(), options));
  report->arguments = options.as<OpsOptions>().arguments;
  addArguments(document.profile(), options.scope, report->by, report->arguments, report->rows);
  if (const auto path = pathIfOffered(document)) path->addTimesTo(*report, options.scope);
  Figure figure = opsFigure(document.profile(), options.scope, report);
  if (const std::string coverage = coverageText(report->rows, report->by); !coverage.empty())
    figure.subtitle += " · " + qt(coverage);
  figure.data = opsData(document.profile(), report);
  return figure;
}

Figure drawCategories(const Document& document, const ViewOptions& options) {
  const Profile& profile = document.profile();
  std::vector<OpReport> reports = {reportFor(document.capture(), options)};
  if (reports[0].section == Section::DeviceOps && std::ranges::count(reports[0].available, Section::HostOps) > 0)
    reports.push_back(opReport(profile, options.scope, Section::HostOps, options.as<OpsOptions>().by));
  Figure figure = categoriesFigure(profile, options.scope, reports);
  figure.data = categoriesData(reports);
  return figure;
}

// These flags are those of `opscope ops`, which declares them.
std::any readFlags(FlagReader& flags, const Profile& /*profile*/) {
  OpsOptions own{.section = flags.choice("section", kListedSections)};
  own.by = isArgumentName(flags.value("by")) ? Grouping(flags.value("by"))
                                             : Grouping(flags.choice("by", kGroupings).value_or(GroupBy::Name));
  if (flags.isSet("fold-layers")) own.by = GroupBy::Layer;
  if (flags.isSet("arg")) std::ranges::transform(flags.values("arg"), std::back_inserter(own.arguments), argumentNamed);
  return own;
}

QStringList writeFlags(const ViewOptions& options, const Profile& /*profile*/) {
  const auto own = options.as<OpsOptions>();
  QStringList flags;
  if (own.section) flags << "--section" << qt(idOf(*own.section));
  if (own.by != GroupBy::Name) flags << "--by" << qt(idOf(own.by));
  for (const std::string& name : own.arguments) flags << "--arg" << qt(name);
  return flags;
}

Page* makeOpsPage(ViewState& state) { return new OpsPanel(state, true); }

}  // namespace

constexpr ViewSpec kOpsView = {
    .id = "ops",
    .title = "Ops",
    .hasData = hasOps,
    .figure = drawOps,
    .window = {.make = makeOpsPage,
               .key = "Ctrl+3",
               .order = 30,
               .shows = Evidence::Place::Ops,
               .otherFigure = &kCategoriesView},
    .report = {.order = 50, .annex = ViewSpec::Annex::CostliestOps},
    .commandLine = {.read = readFlags, .write = writeFlags},
};

constexpr ViewSpec kCategoriesView = {
    .id = "categories",
    .title = "Categories",
    .hasData = hasOps,
    .figure = drawCategories,
    .report = {.order = 40},
    .commandLine = {.read = readFlags, .write = writeFlags},
};

}  // namespace opscope
