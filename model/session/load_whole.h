#pragma once

#include "model/session/document.h"
#include "model/session/load.h"

namespace opscope {

struct Whole {
  LoadResult loaded;
  std::shared_ptr<const Run> run;  // Where several files were joined.
};

// As load(), but the ranks of a job become one profile with all their slices.
Whole loadWhole(const std::string& path, const LoadOptions& options, Progress& progress);

// The same for a job that is known. It fails if a rank is only a digest.
LoadResult loadAllRanks(const Run& job, const std::string& name, const LoadOptions& options, Progress& progress);

}  // namespace opscope
