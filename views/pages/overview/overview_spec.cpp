#include "views/pages/overview/overview_spec.h"

#include <memory>

#include "model/session/document_summary.h"
#include "model/tables/data_tables.h"
#include "views/pages/overview/overview_cards.h"
#include "views/pages/overview/overview_page.h"

namespace opscope {
namespace {

Figure draw(const Document& document, const ViewOptions& options) {
  const auto summary =
      std::make_shared<const Summary>(withPrices(document, options.scope, summaryOf(document, options.scope)));
  Figure figure = overviewFigure(document, options.scope, *summary);
  figure.data = overviewData(document.profile(), summary);
  return figure;
}

}  // namespace

constexpr ViewSpec kOverviewView = {
    .id = "overview",
    .title = "Overview",
    .hasData = [](const Document& /*document*/) { return true; },
    .figure = draw,
    .window = {.make = makePage<OverviewPage>, .key = "Ctrl+1", .order = 10, .showsHits = true},
    .report = {.order = 10, .annex = ViewSpec::Annex::Findings},
};

}  // namespace opscope
