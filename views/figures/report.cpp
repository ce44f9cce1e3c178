#include "views/figures/report.h"

#include "model/session/document_summary.h"
#include "model/tables/op_columns.h"
#include "model/text/numbers.h"
#include "views/canvas/text.h"

namespace opscope {
namespace {

TextTable costliestOps(const Profile& profile, const Summary& summary) {
  constexpr size_t kMostRows = 30;
  return textTableOf(opColumns(Output::Report, profile, {.withSpread = false}), topOf(summary.ops, kMostRows));
}

}  // namespace

Report reportOf(const std::vector<Document>& documents, Views views) {
  std::vector<const ViewSpec*> ordered(views.begin(), views.end());
  std::erase_if(ordered, [](const ViewSpec* view) { return view->report.order == 0; });
  std::ranges::sort(ordered, {}, [](const ViewSpec* view) { return view->report.order; });
  Report report;
  for (const Document& document : documents) {
    const Profile& profile = document.profile();
    const Summary summary = withPrices(document, {}, summaryOf(document, {}));
    Report::Chapter& chapter = report.chapters.emplace_back(
        Report::Chapter{displayNameOf(qt(profile.file)) + (profile.label.empty() ? "" : " · " + lineOf(profile.label)),
                        summary.findings, costliestOps(profile, summary)});
    for (const ViewSpec* view : ordered) {
      if (view->hasData(document)) chapter.parts.push_back({view, figureFor(document, *view)});
    }
    // They stand once, at the start.
    chapter.notes = linesOfNotes(document);
    for (Report::Part& part : chapter.parts) part.figure.notes.clear();
  }
  report.title = documents.size() == 1 ? report.chapters[0].title : qt(countOf(std::ssize(documents), "profile"));
  return report;
}

}  // namespace opscope
