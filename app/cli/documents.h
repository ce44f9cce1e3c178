#pragma once

#include "app/cli/invocation.h"
#include "model/session/document.h"

namespace opscope::cli {

QCommandLineOption openRanksOption();

QCommandLineOption noteOption();

// The profiles in the paths, as the window would show them: the ranks of a job are one. The first has the notes of
// --note and of a workspace.
std::vector<Document> loadDocuments(Invocation& invocation);

// Both give no profile, and a failure, if they cannot.
Capture joinRanks(Invocation& invocation, const Run& job, LoadOptions options);
// The one profile in the paths, with its job if it has one. Several files are that job's ranks. `user` is as in
// onlyOne().
std::pair<Capture, std::shared_ptr<const Run>> loadAsOne(Invocation& invocation, const LoadOptions& options,
                                                         std::string_view user);

}  // namespace opscope::cli
