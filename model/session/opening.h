#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/session/document.h"
#include "model/session/load.h"

namespace opscope {

// Where a tab's profile comes from.
struct Origin {
  std::string path;
  std::optional<std::string> pasted;   // Then `path` is only a name.
  std::optional<size_t> index;         // Among the file's profiles; without it, all are opened.
  std::vector<std::string> added;      // Paths of further executions of the same graph, or of further ranks.
  std::vector<size_t> openRanks;       // Indices; empty for the first choice.
  std::vector<std::string> baselines;  // Paths.
  DeriveOptions derive;                // For all of those.
  std::vector<int64_t> rankNumbers;    // In place of `openRanks`, while the run is not known.
};

// Every path that it names.
std::vector<std::string> inputsOf(const Origin& origin);

// What is loaded already, and need not be read again.
struct Kept {
  std::optional<Document> document;
  std::shared_ptr<const Run> run;
};

struct Opened {
  std::vector<Document> documents;
  std::vector<LoadFailure> failures;
};

// Loads and indexes, so call it beside the window's thread.
Opened openDocuments(const Origin& origin, const Kept& kept, Progress& progress);

// The ranks at `indices` as one document, called `name`. It lacks those that could not be read.
Opened openRanks(std::shared_ptr<const Run> run, const std::vector<size_t>& indices, const std::string& name,
                 const DeriveOptions& options, Progress& progress);
// Empty if the run lacks one of those ranks.
std::vector<size_t> indicesOfRanks(const Run& run, const std::vector<int64_t>& numbers);

// One profile of all their executions, or the first that is of another graph.
LoadResult sumOfExecutions(std::span<const Capture> profiles);

}  // namespace opscope
