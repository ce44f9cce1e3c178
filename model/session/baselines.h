#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/digest/compare/comparison.h"
#include "model/session/document.h"
#include "model/session/load.h"

namespace opscope {

// Whether they are two or more, and each is another rank.
bool areRanksOfOneJob(std::span<const Capture> profiles);

// The repeats that a new run is compared with.
class Baselines {
 public:
  // One profile, or the ranks of a job.
  explicit Baselines(std::vector<Capture> next) : next_(std::move(next)) {}

  // Takes what was loaded from `path`, in which the ranks in one folder are one repeat. True if the new run was among
  // that, and is left out.
  bool add(const std::string& path, std::vector<Capture> found);

  bool empty() const { return repeats_.empty(); }
  const Digest& first() const { return *repeats_[0][0]; }

  absl::StatusOr<Comparison> compare(std::optional<GroupBy> by = {});

  // Gives the document each comparison that the runs allow. Fails only if that of their ops does.
  absl::Status compareInEveryWay(Document& document);

 private:
  const Digest* keep(const Capture& capture);

  std::vector<Capture> next_;
  std::vector<std::shared_ptr<const Digest>> kept_;
  std::vector<ComparedRun> repeats_;
  ComparedRun nextJob_;
};

// Compares the document with the repeats in `paths`, and gives it the first one's timeline where both have one.
std::optional<LoadFailure> addComparison(Document& document, const std::vector<std::string>& paths,
                                         const DeriveOptions& options, Progress& progress);

// What a document's side of a comparison is: its profile, or all the ranks of its job, which are read again.
LoadResult sideOf(const Document& document, const DeriveOptions& options, Progress& progress);

}  // namespace opscope
