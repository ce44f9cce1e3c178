#include "app/cli/comparing.h"
#include "app/cli/documents.h"
#include "app/cli/figure_options.h"
#include "model/session/baselines.h"
#include "views/figures/saving.h"
#include "views/pages/registry.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  const QString output = invocation.outputPath();
  if (!hasSuffix(output, kReportSuffixes)) invocation.fail("name the report with -o FILE.html or -o FILE.pdf");
  std::vector<Document> documents = loadDocuments(invocation);
  Inputs inputs = invocation.values("baseline");
  for (Document& document : documents) {
    if (inputs.empty()) break;
    Progress progress;
    const LoadResult next = sideOf(document, invocation.deriveOptions(), progress);
    invocation.failFor(next.failures);
    if (auto comparison = compareWith(invocation, inputs, next.profiles))
      document.comparison = std::make_shared<const Comparison>(*std::move(comparison));
  }
  if (invocation.failed()) return;
  std::ranges::copy(invocation.paths(), std::back_inserter(inputs));
  const auto application = startPainting();
  invocation.failUnless(saveReport(reportOf(documents, allViews()), output, inputs));
}

}  // namespace

Subcommand reportCommand() {
  return {"report", "Writes the findings and every view as one HTML page or a PDF.",
          "opscope report trace.json.gz --baseline main.opdigest -o report.html",
          QList<QCommandLineOption>{{{"o", "output"}, "The HTML or PDF file to write.", "FILE"},
                                    {"baseline", "Adds the comparison with this. Repeat it for repeats.", "PATH"},
                                    openRanksOption(),
                                    noteOption()} +
              Invocation::profileOptions(),
          run};
}

}  // namespace opscope::cli
