#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/analysis/ops/histogram.h"
#include "model/analysis/ops/op_statistics.h"
#include "model/analysis/timeline/flows.h"

namespace opscope {

struct StackFrame {
  std::string text;
  bool inLibrary = false;
};

// What an inspector says about one slice beyond its own columns. Takes a pass over the profile, and reads the file.
struct SliceDetails {
  SliceId slice = kNoSlice;
  SliceId launcher = kNoSlice;           // The operator that launched it, or else the call.
  SliceId forwardOp = kNoSlice;          // For work of the backward pass.
  std::optional<OpId> capturedOperator;  // For a graph's kernel: the operator that put it into the graph.
  std::optional<OpId> generator;         // The op that names the file which its kernel was generated into.
  std::optional<Unowned> noOperator;     // For device work without one.
  Pass pass = Pass::None;
  std::string shape;
  std::string scope;
  std::string layer;
  std::string source;
  std::string function;
  std::vector<StackFrame> stack;  // Innermost first.
  Histogram calls;                // Of its op.
  std::vector<Edge> flows;
  std::vector<Property> arguments;
  std::string argumentsError;
};

SliceDetails detailsOf(const Profile& profile, SliceId slice);

// Its input shapes, or else the shape of its result; empty if neither was recorded.
const std::string& shapeOf(const Profile& profile, SliceId slice);

// That which was recorded with the op itself.
std::vector<StackFrame> stackOf(const OpOrigin& origin);

// How some calls divide among their owners, the most time first. A grouping that finds no owner is left out.
struct CallOwners {
  GroupBy by = GroupBy::Name;
  std::vector<OpRow> rows;
};
std::vector<CallOwners> ownersOfCalls(const Profile& profile, std::span<const SliceId> calls);

}  // namespace opscope
