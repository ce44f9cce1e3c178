#include <fmt/format.h>

#include <QFileInfo>

#include "app/cli/comparing.h"
#include "app/cli/documents.h"
#include "app/cli/figure_options.h"
#include "model/base/errors.h"
#include "views/canvas/text.h"
#include "views/figures/saving.h"

namespace opscope::cli {
namespace {

// A run or a comparison needs no slices, so its document has an empty profile.
std::optional<Document> documentOfRuns(Invocation& invocation, ViewSpec::Subject subject) {
  if (invocation.isSet("range") || invocation.isSet("step") || invocation.isSet("tracks"))
    invocation.fail("this view is of whole runs, so it takes no --range, --step or --tracks");
  Document document(std::make_shared<const Profile>());
  if (subject == ViewSpec::Subject::Run) {
    document.run = invocation.loadRanks();
  } else if (auto comparison = compareLastPath(invocation)) {
    document.comparison = std::make_shared<const Comparison>(*std::move(comparison));
  }
  if (invocation.workspace() != nullptr) document.notes = invocation.workspace()->notes;
  return invocation.failed() ? std::nullopt : std::optional(document);
}

std::optional<Document> documentFor(Invocation& invocation, const ViewSpec& view) {
  const bool several = invocation.paths().size() > 1 || QFileInfo(qt(invocation.paths()[0])).isDir() ||
                       invocation.workspace() != nullptr;
  const bool ofProfile = view.subject == ViewSpec::Subject::Profile;
  if (several && !ofProfile) return documentOfRuns(invocation, view.subject);
  const std::vector<Document> documents = loadDocuments(invocation);
  Profiles profiles;
  for (const Document& document : documents) profiles.push_back(document.capture());
  const auto profile = invocation.onlyOne(profiles, "a picture shows");
  if (!profile) return std::nullopt;
  invocation.requireGrouping(invocation.grouping(), *profile);
  if (!ofProfile || !view.hasData(documents[0])) {
    invocation.fail(fmt::format("{} has no data for the view {}{}. It has: {}", profile->file, view.id,
                                profile->isTotals() ? ", and as a digest no slices" : "", viewIds(&documents.front())));
  }
  return documents[0];
}

void run(Invocation& invocation) {
  const QString output = invocation.outputPath();
  const ViewSpec* view = viewOf(invocation);
  if (view != nullptr) invocation.followPage(view->id);
  checkViewFlags(invocation);
  if (!hasSuffix(output, kFigureSuffixes))
    invocation.fail("name the picture with -o FILE.png, .svg or .pdf, or its data with -o FILE.csv");
  const FigureOptions options = figureOptionsOf(invocation);
  if (view == nullptr || invocation.failed()) return;
  const std::optional<Document> document = documentFor(invocation, *view);
  if (!document || invocation.failed()) return;
  const ViewOptions shown = viewOptionsOf(invocation, *view, document->profile());
  if (const absl::Status status =
          view->commandLine.check != nullptr ? view->commandLine.check(*document, shown) : absl::OkStatus();
      !status.ok())
    return invocation.failFor({{document->profile().file, std::string(status.message()), adviceOf(status)}});
  const auto application = startPainting();
  Figure figure = figureFor(*document, *view, shown);
  if (invocation.isSet("title")) figure.title = lineOf(invocation.value("title"));
  invocation.failUnless(saveFigure(figure, options, output, invocation.paths()));
}

}  // namespace

Subcommand exportCommand() {
  return {"export", "Draws a view as a picture.",
          "opscope export trace.json.gz --view timeline --range 10ms:40ms --size page -o step.pdf",
          QList<QCommandLineOption>{
              {{"o", "output"}, "The PNG, SVG or PDF file to write, or a CSV file for the data.", "FILE"}} +
              figureOptions() + Invocation::tableOptions() + Invocation::scopeOptions() +
              QList{openRanksOption(), noteOption()},
          run};
}

}  // namespace opscope::cli
