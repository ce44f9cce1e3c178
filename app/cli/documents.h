#pragma once

#include "app/cli/invocation.h"
#include "model/session/document.h"

namespace opscope::cli {

QCommandLineOption openRanksOption();

// The profiles in the paths, as the window would show them: the ranks of a job are one.
std::vector<Document> loadDocuments(Invocation& invocation);

}  // namespace opscope::cli
