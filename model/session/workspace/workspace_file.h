#pragma once

#include <functional>

#include "model/session/workspace/workspace.h"

namespace opscope {

// The first member of a packed one.
inline constexpr std::string_view kPackedWorkspaceName = "opscope-workspace.json";

bool startsWorkspace(std::string_view prefix);
// It looks only into plain files, so it uses no pipe up.
bool isWorkspace(const std::string& path);

// Its inputs' paths are absolute. Those of a packed one lead into it.
absl::StatusOr<Workspace> readWorkspace(const std::string& path);

// What a file at `path` must hold. `write` returns false if it failed.
absl::Status writeWorkspace(Workspace workspace, const std::string& path,
                            const std::function<bool(std::string_view)>& write);

}  // namespace opscope
