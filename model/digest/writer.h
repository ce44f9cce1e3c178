#pragma once

#include <string>

#include "model/digest/digest.h"

namespace opscope::digest {

inline constexpr size_t kChecksumBytes = 4;

// What a file must end in. It has at least that many bytes.
std::string checksumOf(std::string_view file);

// The bytes of a digest file.  Equal profiles give equal bytes.
std::string serialise(const Digest& digest);

}  // namespace opscope::digest
