#pragma once

#include "model/session/listing.h"
#include "model/session/opening.h"
#include "model/session/workspace/workspace.h"

namespace opscope {

// Its size and a checksum. Of more than 64 MiB, evenly spread samples are read.
std::string fingerprintOf(const std::string& path);

// Also what is neither a file nor a folder.
bool isMissing(const WorkspaceInput& input);

struct InputTrouble {
  size_t input = 0;
  bool missing = false;  // Or else it has changed.
  std::string text;      // A sentence that names it.
};

// The missing ones first.
std::vector<InputTrouble> troublesOf(const Workspace& workspace);

// That input now lies at `path`. Other missing ones are sought beside it.
void locate(Workspace& workspace, size_t input, const std::string& path);

// The files of its profiles, as those of one folder. Changed ones are its `damage`.
Listing listInputs(Workspace workspace, Progress& progress);

// Whether its file should not be handed on without a thought.
bool mayHoldEnvironment(const Profile& profile);
inline constexpr std::string_view kPackedEnvironmentWarning =
    "It holds the profiler's database as it is, with the job's environment and any secret in that.";

Origin originOf(const Workspace& workspace);
// With what decides its numbers, but nothing of what is shown.
Workspace workspaceOf(const Origin& origin, const Document& document);

}  // namespace opscope
