#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "model/io/progress.h"
#include "model/profile/profile.h"

namespace opscope {

// vLLM writes its captures into a folder of this name, beside the traces of its run.
inline constexpr std::string_view kCaptureFolder = "capture_traces";

// Gives a profile the graphs that were captured in `named` files or folders, or without any, in that folder beside
// `file`. What is no trace is passed over.
void addCaptures(Profile& profile, const std::filesystem::path& file, const std::vector<std::string>& named,
                 const Progress& progress);

}  // namespace opscope
