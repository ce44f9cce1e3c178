#include "model/session/load_whole.h"

#include <algorithm>

#include "model/session/load_run.h"

namespace opscope {

LoadResult loadAllRanks(const Run& job, const std::string& name, const LoadOptions& options, Progress& progress) {
  if (const auto digest = std::ranges::find(job.ranks, true, &Rank::isDigest); digest != job.ranks.end())
    return {
        {},
        {{digest->file, "is a digest, and this needs each rank's slices", "Give that rank's trace, or leave it out."}}};
  return loadRanks(job, allRanksOf(job), name, options, progress);
}

Whole loadWhole(const std::string& path, const LoadOptions& options, Progress& progress) {
  if (const FoundFiles found = findProfiles(path, {}, progress); found.paths.size() < 2 || !holdsRanks(found, progress))
    return {load(path, options, progress)};
  LoadOptions own = options;
  own.derive = optionsFor(path, options.derive);
  LoadedRun job = loadRun({path}, {.format = own.format, .derive = own.derive}, progress);
  if (!job.failures.empty() || job.run.ranks.empty()) return {{{}, std::move(job.failures)}};
  auto run = std::make_shared<const Run>(std::move(job.run));
  return {loadAllRanks(*run, path, own, progress), run};
}

}  // namespace opscope
