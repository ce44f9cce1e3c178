#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/import/tally.h"
#include "model/io/input.h"

// libnd4j's graph profile as it is printed. All times and sizes but the timers are means per execution.
namespace opscope::nd4j {

using Memory = std::array<std::optional<int64_t>, 4>;  // ACT, TMP, OBJ, TTL
using NumberList = std::vector<int64_t>;

struct Node {
  int64_t id = 0;
  std::string name;
  Memory memory;
  int64_t prepNs = 0;
  int64_t execNs = 0;
  std::optional<int64_t> totalNs;
  std::optional<std::array<int64_t, 3>> prepPartsNs;  // INPUT, SHAPE, ARRAY
  std::vector<NumberList> inputs;
  std::vector<NumberList> outputs;
};

struct GraphProfile {
  int64_t executions = 1;
  Memory memory;
  std::optional<int64_t> constructionNs;
  std::optional<int64_t> executionNs;
  std::vector<Node> nodes;
  std::vector<std::pair<std::string, int64_t>> timersNs;
  std::map<int64_t, std::string> types;  // By node id, from a structure listing.
  bool headless = false;                 // Its first line, with the number of executions, is missing.
  bool allNodesSeen = false;
  Tally badLines;
};

std::vector<GraphProfile> readGraphProfiles(Input& input);

}  // namespace opscope::nd4j
