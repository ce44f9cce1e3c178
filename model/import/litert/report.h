#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/io/input.h"

namespace opscope::litert {

struct Node {
  // The last two ran inside nodes of the first, but no form of the report says inside which.
  enum class Place : uint8_t { Primary, Subgraph, Delegate };

  Place place = Place::Primary;
  std::string type;
  std::string name;
  // Both are of all runs.
  double calls = 0;
  double ns = 0;
  std::optional<double> shortestNs;
};

// The regular runs of one benchmark.
struct Report {
  std::vector<Node> nodes;
  int64_t runs = 0;  // 0 where it does not tell.
  std::string model;
  std::optional<double> inferenceNs;
  std::vector<std::string> warnings;
};

// Text and CSV, in text_report.cpp.
bool hasTable(std::string_view text);
// Its decimal commas could not be told from those in names.
bool hasRewrittenTable(std::string_view text);
std::vector<Report> readTables(Input& input);

// Protobuf, in message.cpp. What is cut off is left out.
Report readMessage(std::string_view bytes);

}  // namespace opscope::litert
