#pragma once

#include <string>

#include "model/profile/program.h"

namespace opscope::xspace {

// From a serialised HloProto.
absl::StatusOr<std::shared_ptr<const Program>> readProgram(const std::string& bytes);

}  // namespace opscope::xspace
