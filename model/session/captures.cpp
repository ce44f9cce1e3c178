#include "model/session/captures.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/derive/graphs/captures.h"
#include "model/session/listing.h"
#include "model/session/load.h"
#include "model/text/names.h"

namespace opscope {
namespace {

namespace fs = std::filesystem;

// Every rank captures the same graphs, so its own are enough.
void keepOwnRank(std::vector<std::string>& files, std::optional<int64_t> rank) {
  const auto rankOf = [](const std::string& file) { return rankInPath(fs::path(file).filename()); };
  if (!rank || std::ranges::count(files, rank, rankOf) == 0) return;
  std::erase_if(files, [&](const std::string& file) { return rankOf(file).value_or(*rank) != rank; });
}

}  // namespace

void addCaptures(Profile& profile, const fs::path& file, const std::vector<std::string>& named,
                 const Progress& progress) {
  std::vector<std::string> paths = named;
  std::error_code ignored;
  if (named.empty() && fs::is_regular_file(storedPathOf(file), ignored))
    paths.push_back(file.parent_path() / kCaptureFolder);
  LoadOptions options;
  options.derive.steps.source = StepSource::None;
  for (const std::string& path : paths) {
    Progress unwatched;
    FoundFiles found = findProfiles(path, options, unwatched);
    keepOwnRank(found.paths, profile.rank);
    const size_t before = profile.capturedGraphs.size();
    for (const std::string& one : found.paths) {
      if (progress.cancelled) return;
      for (const Capture& other : load(one, options).profiles) adoptCaptures(profile, *other);
    }
    if (profile.capturedGraphs.size() > before || (named.empty() && (!found.isFolder || found.paths.empty()))) continue;
    profile.warnings.push_back(fmt::format(
        "{} holds no whole capture of a graph. Record from before the capture begins until after it ends.", path));
  }
}

}  // namespace opscope
