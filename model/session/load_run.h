#pragma once

#include "model/digest/ranks/run.h"
#include "model/session/load.h"

namespace opscope {

struct LoadedRun {
  Run run;
  std::vector<LoadFailure> failures;
};

// Each file is a rank, or several that were merged, and folders are searched. Several are read at once, and each is
// boiled down before the next. Cancelling takes effect between files.
LoadedRun loadRun(const std::vector<std::string>& paths, const LoadOptions& options, Progress& progress);

std::vector<size_t> allRanksOf(const Run& run);

// The ranks to open at first: all of a small run; else the straggler and its neighbours, as far as they are small.
std::vector<size_t> firstOpenRanks(const Run& run);

// One profile, called `name`, with the slices of those ranks on aligned clocks. If none has slices, the last one's
// digest.
LoadResult loadRanks(const Run& run, const std::vector<size_t>& indices, const std::string& name,
                     const LoadOptions& options, Progress& progress);

// Whether the files are the ranks or hosts of one job, going by the first and the last.
bool holdsRanks(const FoundFiles& found, const Progress& progress);

}  // namespace opscope
