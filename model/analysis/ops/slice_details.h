#pragma once

#include <string>
#include <vector>

#include "model/analysis/ops/histogram.h"
#include "model/analysis/timeline/flows.h"

namespace opscope {

// What an inspector says about one slice beyond its own columns. Takes a pass over the profile, and reads the file.
struct SliceDetails {
  SliceId slice = kNoSlice;
  SliceId launcher = kNoSlice;  // The operator that launched it, or else the call.
  std::string shape;
  std::string scope;
  std::string source;
  std::string sourceStack;
  Histogram calls;  // Of its op.
  std::vector<Edge> flows;
  std::vector<Property> arguments;
  std::string argumentsError;
};

SliceDetails detailsOf(const Profile& profile, SliceId slice);

// Its input shapes, or else the shape of its result; empty if neither was recorded.
const std::string& shapeOf(const Profile& profile, SliceId slice);

}  // namespace opscope
