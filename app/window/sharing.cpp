#include "app/window/sharing.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPointer>

#include "app/window/export_dialog.h"
#include "app/window/file_dialogs.h"
#include "app/window/sheets.h"
#include "model/session/workspace/workspace_file.h"
#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/figures/saving.h"
#include "views/pages/registry.h"

namespace opscope {

// A newer job would drop the result of one that the user still waits for.
bool Sharing::refuseIfBusy() {
  if (busy()) showToast(window_, "The last export is still being written.");
  return busy();
}

void Sharing::exportFigure(const ProfileTab& tab) {
  const ProfileView& view = *tab.view();
  new ExportDialog(&window_, tab.view()->state().document(), tab.origin(), view.page(), view.options());
}

void Sharing::copyFigure(const ProfileTab& tab) {
  if (refuseIfBusy()) return;
  job_.start([document = tab.view()->state().document(), view = &tab.view()->page(),
              options = tab.view()->options()] { return figureFor(document, *view, options); },
             [this](const Figure& figure) {
               opscope::copyFigure(figure, {});
               showToast(window_, "Copied this view as a picture.");
             });
}

void Sharing::copyTable(const ProfileTab& tab, bool asMarkdown) {
  constexpr size_t kMostRows = 100'000;
  if (refuseIfBusy()) return;
  job_.start(
      [document = tab.view()->state().document(), shown = tab.view()->table()] {
        return collected(figureFor(document, *shown.first, shown.second).data, kMostRows);
      },
      [this, asMarkdown](const std::optional<TextTable>& table) {
        if (!table) return showToast(window_, "That is too many rows for the clipboard. Export them as CSV.");
        QGuiApplication::clipboard()->setText(qt(asMarkdown ? markdownTable(*table) : csvText(*table, '\t')));
        showToast(window_, "Copied " + qt(countOf(std::ssize(table->rows), "row")) + '.');
      });
}

void Sharing::saveTable(const ProfileTab& tab) {
  askToSave(&window_, "Save the table", stemOf(tab.path()) + "-table", std::span(kFigureSuffixes).last(1),
            [this, document = tab.view()->state().document(), shown = tab.view()->table(),
             inputs = inputsOf(tab.origin())](const QString& path) {
              if (refuseIfBusy()) return;
              job_.start([=] { return saveFigure(figureFor(document, *shown.first, shown.second), {}, path, inputs); },
                         [=, this](const absl::Status& saved) { showSaved(window_, path, saved); });
            });
}

void Sharing::saveReport(const ProfileTab& tab) {
  askToSave(&window_, "Write a report", stemOf(tab.path()) + "-report", kReportSuffixes,
            [this, document = tab.view()->state().document(), inputs = inputsOf(tab.origin())](const QString& path) {
              if (refuseIfBusy()) return;
              job_.start([document] { return reportOf({document}, allViews()); },
                         [=, this](const Report& report) {
                           showSaved(window_, path, opscope::saveReport(report, path, inputs));
                         });
            });
}

void Sharing::saveTrace(const ProfileTab& tab) {
  static constexpr std::array kSuffixes = {"json.gz", "json"};
  askToSave(&window_, "Save as Chrome JSON", stemOf(tab.path()) + "-converted", kSuffixes,
            [this, document = tab.view()->state().document(), inputs = inputsOf(tab.origin())](const QString& path) {
              if (refuseIfBusy()) return;
              job_.start([=] { return opscope::saveTrace(document.profile(), path, inputs); },
                         [=, this](const absl::Status& saved) { showSaved(window_, path, saved); });
            });
}

void Sharing::saveWorkspace(ProfileTab& tab) {
  if (tab.workspaceFile().empty()) return saveWorkspaceAs(tab, false);
  writeWorkspace(tab, qtPath(tab.workspaceFile()), tab.workspace().packed);
}

void Sharing::saveWorkspaceAs(ProfileTab& tab, bool packed) {
  static constexpr std::array kSuffixes = {"opscope"};
  if (tab.origin().pasted || isPipe(tab.origin().path))
    return showToast(window_, "A workspace needs a file. Choose “Save as Chrome JSON” and open that.");
  const QString folder = QFileInfo(qtPath(storedPathOf(nativePath(tab.shownPath())).string())).absolutePath();
  askToSave(&tab, packed ? "Save a workspace with its profiles" : "Save a workspace",
            folder + '/' + stemOf(tab.shownPath()), kSuffixes,
            [this, &tab, packed](const QString& path) { writeWorkspace(tab, path, packed); });
}

void Sharing::writeWorkspace(ProfileTab& tab, const QString& path, bool packed) {
  if (refuseIfBusy()) return;
  Workspace workspace = tab.workspace();
  workspace.packed = packed;
  const Notes before = workspace.notes;
  // A colleague may have saved notes into it since it was opened.
  if (const auto now = nativePath(path) == tab.workspaceFile() ? readWorkspace(nativePath(path)) : Workspace();
      now.ok())
    workspace.notes = mergeNotes(workspace.notes, tab.savedNotes(), now->notes);
  const bool warns = packed && mayHoldEnvironment(tab.view()->state().profile());
  if (packed) showToast(window_, "Packing " + displayNameOf(path) + "…");
  job_.start([workspace, path] { return opscope::saveWorkspace(workspace, path); },
             [=, this, alive = QPointer(&tab)](const absl::Status& saved) {
               if (saved.ok() && alive) alive->markSaved(path, workspace, before);
               if (saved.ok() && warns) return showToast(window_, "Saved. " + qt(kPackedEnvironmentWarning));
               showSaved(window_, path, saved);
             });
}

void Sharing::saveScreenshot(const ProfileTab* tab) {
  askToSave(&window_, "Save a screenshot", "opscope.png", std::span(kFigureSuffixes).first(1),
            [this, image = window_.grab().toImage(), inputs = tab == nullptr ? Inputs() : inputsOf(tab->origin())](
                const QString& path) { showSaved(window_, path, savePng(image, path, inputs)); });
}

}  // namespace opscope
