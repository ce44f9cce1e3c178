#include <fmt/format.h>

#include <QFileInfo>

#include "app/cli/comparing.h"
#include "app/cli/documents.h"
#include "app/cli/figure_options.h"
#include "views/canvas/text.h"
#include "views/figures/saving.h"

namespace opscope::cli {
namespace {

// These two need no slices, so their document has an empty profile.
std::optional<Document> documentOfRuns(Invocation& invocation, View view) {
  if (invocation.isSet("range") || invocation.isSet("step") || invocation.isSet("tracks"))
    invocation.fail("this view is of whole runs, so it takes no --range, --step or --tracks");
  Document document(std::make_shared<const Profile>());
  if (view == View::Ranks) {
    document.run = invocation.loadRanks();
  } else if (auto comparison = compareLastPath(invocation)) {
    document.comparison = std::make_shared<const Comparison>(*std::move(comparison));
  }
  return invocation.failed() ? std::nullopt : std::optional(document);
}

std::optional<Document> documentFor(Invocation& invocation, const FigureRequest& request) {
  const bool several = invocation.paths().size() > 1 || QFileInfo(qt(invocation.paths()[0])).isDir();
  if (several && (request.view == View::Ranks || request.view == View::Compare))
    return documentOfRuns(invocation, request.view);
  const std::vector<Document> documents = loadDocuments(invocation);
  Profiles profiles;
  for (const Document& document : documents) profiles.push_back(document.sharedProfile());
  const auto profile = invocation.onlyOne(profiles, "a picture shows");
  if (!profile) return std::nullopt;
  invocation.requireGrouping(request.by, *profile);
  if (!hasData(request.view, *profile)) {
    invocation.fail(fmt::format("{} has no data for the view {}{}. It has: {}", profile->file, idOf(request.view),
                                profile->digested ? ", and as a digest no slices" : "", viewIds(profile.get())));
  }
  return documents[0];
}

void run(Invocation& invocation) {
  const QString output = invocation.outputPath();
  FigureRequest request = requestOf(invocation);
  if (!hasSuffix(output, kFigureSuffixes))
    invocation.fail("name the picture with -o FILE.png, .svg or .pdf, or its data with -o FILE.csv");
  const FigureOptions options = figureOptionsOf(invocation);
  if (invocation.failed()) return;
  const std::optional<Document> document = documentFor(invocation, request);
  if (document) addScope(invocation, document->profile(), request);
  if (!document || invocation.failed()) return;
  const auto application = startPainting();
  Figure figure = figureFor(*document, request);
  if (invocation.isSet("title")) figure.title = lineOf(invocation.value("title"));
  invocation.failUnless(saveFigure(figure, options, output, invocation.paths()));
}

}  // namespace

Subcommand exportCommand() {
  return {"export", "Draws a view as a picture.",
          "opscope export trace.json.gz --view timeline --range 10ms:40ms --size page -o step.pdf",
          QList<QCommandLineOption>{
              {{"o", "output"}, "The PNG, SVG or PDF file to write, or a CSV file for the data.", "FILE"}} +
              figureOptions() + Invocation::tableOptions() + Invocation::scopeOptions() + QList{openRanksOption()},
          run};
}

}  // namespace opscope::cli
