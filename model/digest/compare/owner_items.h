#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/status/status.h>

#include <span>
#include <string>
#include <vector>

#include "model/digest/compare/run_items.h"

namespace opscope {

// Fails, with the cause, unless all have this grouping, and for the same side.
absl::Status requireOwners(std::span<const Digest* const> digests, GroupBy by);

// The names of the operators that all of them ran.
absl::flat_hash_set<std::string> sharedOperatorsOf(std::span<const Digest* const> digests);

// An item for each owner. A kernel counts towards its innermost operator among `shared`, or else its innermost: so two
// makers' convolutions meet in the operator that calls either.
std::vector<RunItem> ownerItemsOf(const Digest& digest, const std::optional<CountedSteps>& steps, GroupBy by,
                                  const absl::flat_hash_set<std::string>& shared);

}  // namespace opscope
