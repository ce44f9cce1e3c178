#pragma once

#include <optional>
#include <string>

#include "model/digest/digest.h"

namespace opscope::digest {

// Nothing if it is cut short, or a part of it is out of range. A baseline that is partly lost would mislead, so no part
// of such a file is used.
std::optional<Digest> parse(const std::string& content);

}  // namespace opscope::digest
