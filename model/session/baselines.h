#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/digest/compare/comparison.h"
#include "model/session/document.h"
#include "model/session/load.h"

namespace opscope {

// The repeats that a new run is compared with.
class Baselines {
 public:
  explicit Baselines(Capture next) : next_(std::move(next)) {}

  // Takes what was loaded from `path`. True if the new run was among that, and is left out.
  bool add(const std::string& path, std::vector<Capture> found);

  bool empty() const { return repeats_.empty(); }
  const Digest& first() const { return *repeats_[0]; }
  absl::StatusOr<Comparison> compare() const;

 private:
  Capture next_;
  std::vector<std::shared_ptr<const Digest>> repeats_;
};

// Compares the document with the repeats in `paths`, and gives it the first one's timeline where both have one.
std::optional<LoadFailure> addComparison(Document& document, const std::vector<std::string>& paths,
                                         const DeriveOptions& options, Progress& progress);

}  // namespace opscope
