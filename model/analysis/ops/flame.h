#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/analysis/query/scope.h"

namespace opscope {

struct FlameRequest {
  // Calls: what ran inside what; device work lies under the host's calls that launched it. Scopes: by name scope.
  // Modules: like calls, with only the modules among the callers.
  enum class Basis : uint8_t { Calls, Scopes, Modules };

  Section section = Section::HostOps;
  Basis basis = Basis::Calls;
  bool bottomUp = false;  // The ops that took the time are the roots, and their callers lie below them.

  bool foldLayers = false;
  bool foldLibraries = false;  // A run of library frames is only its outermost.

  bool operator==(const FlameRequest&) const = default;
};

// Those that the section's ops have data for, the more telling first.
std::vector<FlameRequest::Basis> flameBasesOf(const Profile& profile, Section section);

struct FlameNode {
  uint32_t parent = 0;
  uint32_t depth = 0;
  std::optional<OpId> op;  // Absent for a name scope, and for the root.
  std::string scope;       // Or the name of folded layers.
  int64_t layers = 0;
  OpClass opClass = OpClass::Other;  // The op's; for a scope, that with the most time in it.
  double totalNs = 0;
  double selfNs = 0;
  double startNs = 0;              // Where it lies when siblings stand side by side, the largest first.
  std::vector<uint32_t> children;  // In that order.
  bool matches = false;            // The scope's filter.
};

// The root comes first, and each node after its parent. The filter marks nodes and removes none.
struct FlameTree {
  FlameRequest request;
  std::vector<FlameNode> nodes;
  double matchingNs = 0;  // In and under the nodes that match.
};

FlameTree flameTree(const Profile& profile, const Scope& scope, const FlameRequest& request);

// The nodes at and under `top` that have self time, the most first.
std::vector<uint32_t> heaviestUnder(const FlameTree& tree, uint32_t top, size_t most);

}  // namespace opscope
