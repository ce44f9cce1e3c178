#pragma once

#include <string>
#include <vector>

#include "proto/hlo.pb.h"

namespace opscope::xspace {

// "bf16[4,8]" or "(f32[], u8[16])", without the layout.
std::string describeShape(const hlo::Shape& shape);

struct SourceFrame {
  std::string place;  // "path:line"
  std::string function;
};

// The innermost first.
std::vector<SourceFrame> framesOf(int stackFrameId, const hlo::StackFrameIndex& index);

// Old files name the line in the instruction itself.
std::string sourceOf(const hlo::OpMetadata& metadata, const std::string& innermostPlace);

}  // namespace opscope::xspace
