#include <fmt/format.h>

#include "app/cli/documents.h"
#include "app/cli/figure_options.h"
#include "model/session/listing.h"
#include "model/session/workspace/inputs.h"
#include "model/session/workspace/workspace_file.h"
#include "views/figures/saving.h"
#include "views/pages/arranging.h"

namespace opscope::cli {
namespace {

using Role = WorkspaceInput::Role;

QList<QCommandLineOption> shownOptions() {
  QList<QCommandLineOption> options = viewOptions() + Invocation::tableOptions() + Invocation::scopeOptions();
  options.removeIf(
      [](const QCommandLineOption& one) { return one.names()[0] == "profile" || one.names()[0] == "merge"; });
  return options;
}

void relocate(Invocation& invocation) {
  if (invocation.workspace() == nullptr) return invocation.fail("--locate takes a workspace as its only PATH");
  Workspace workspace = *invocation.workspace();
  for (const std::string& path : invocation.values("locate")) {
    const std::vector<InputTrouble> troubles = troublesOf(workspace);
    if (troubles.empty()) return invocation.fail("--locate " + path + ": no input is missing or changed");
    if (isMissing({.path = path})) return invocation.fail("--locate " + path + ": there is no such file or folder");
    const std::string before = workspace.inputs[troubles[0].input].fingerprint;
    if (!before.empty() && fingerprintOf(path) != before)
      invocation.report(
          path + ": warning: It is not the file that the workspace was saved with, so its view and notes may not fit.");
    locate(workspace, troubles[0].input, path);
  }
  invocation.failUnless(saveWorkspace(workspace, invocation.outputPath()));
}

Workspace workspaceFor(Invocation& invocation, const std::vector<Document>& documents) {
  const std::vector<std::string> paths = invocation.paths();
  Origin origin{.path = paths[0], .added = {paths.begin() + 1, paths.end()}};
  if (const Workspace* given = invocation.workspace()) origin = originOf(*given);
  const Document& first = documents[0];
  if (invocation.isSet("profile")) origin = {.path = first.profile().file, .index = first.profile().indexInFile};
  origin.baselines = invocation.values("baseline");
  origin.derive = invocation.deriveOptions();
  Workspace workspace = workspaceOf(origin, first);
  workspace.sumsExecutions = invocation.isSet("merge");
  for (WorkspaceInput& input : workspace.inputs) {
    if (input.role == Role::Added && documents.size() > 1) input.role = Role::Other;
  }
  if (const Workspace* given = invocation.workspace()) {
    for (const std::string& path : given->pathsOf(Role::Other)) workspace.inputs.push_back({Role::Other, path});
    workspace.arrangement = given->arrangement;
    workspace.queries = given->queries;
    workspace.packed = given->packed;
  }
  workspace.packed = workspace.packed || invocation.isSet("pack");
  rearrange(workspace.arrangement, invocation.given(shownOptions()));
  return workspace;
}

void checkView(Invocation& invocation, const ViewSpec& view, const Document& document) {
  const bool ofComparison = view.subject == ViewSpec::Subject::Comparison;
  if (ofComparison && !invocation.isSet("baseline")) invocation.fail("--view compare needs --baseline");
  if (!ofComparison && !view.hasData(document))
    invocation.fail(fmt::format("{} has no data for the view {}. It has: {}", document.profile().file, view.id,
                                viewIds(&document)));
}

void run(Invocation& invocation) {
  if (!hasSuffix(invocation.outputPath(), std::array{"opscope"}))
    invocation.fail("name the workspace with -o FILE.opscope");
  const std::vector<std::string> paths = invocation.paths();
  if (std::ranges::any_of(paths, isPipe))
    invocation.fail("a pipe cannot be read again; save the profile as a file first");
  if (paths.size() > 1 && std::ranges::any_of(paths, isWorkspace)) invocation.fail("a workspace must be the only PATH");
  const ViewSpec* view = invocation.isSet("view") ? viewOf(invocation) : nullptr;
  checkViewFlags(invocation);
  if (invocation.failed()) return;
  if (invocation.isSet("locate")) return relocate(invocation);
  const std::vector<Document> documents = loadDocuments(invocation);
  if (invocation.failed() || documents.empty()) return;
  if (view != nullptr) checkView(invocation, *view, documents[0]);
  const Workspace workspace = workspaceFor(invocation, documents);
  if (!invocation.failed()) invocation.failUnless(saveWorkspace(workspace, invocation.outputPath()));
  if (workspace.packed && !invocation.failed() && mayHoldEnvironment(documents[0].profile()))
    invocation.report("warning: " + std::string(kPackedEnvironmentWarning));
}

}  // namespace

Subcommand workspaceCommand() {
  return {
      "workspace", "Saves a view and notes in a small file, for a colleague.",
      "opscope workspace trace.json.gz --range 10ms:40ms --note '12ms:30ms=The loader stalls' --pack -o stall.opscope",
      QList<QCommandLineOption>{{{"o", "output"}, "The .opscope file to write.", "FILE"},
                                noteOption(),
                                {"pack", "Put the profiles into it."},
                                {"baseline", "Compare with this. Repeat it for repeats.", "PATH"},
                                {"locate", "Only say where a workspace's missing or changed input is now.", "PATH"},
                                openRanksOption()} +
          shownOptions() + Invocation::profileOptions(),
      run};
}

}  // namespace opscope::cli
