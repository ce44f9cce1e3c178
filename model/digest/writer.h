#pragma once

#include <string>

#include "model/profile/profile.h"

namespace opscope::digest {

inline constexpr size_t kChecksumBytes = 4;

// What a file must end in. It has at least that many bytes.
std::string checksumOf(std::string_view file);

// The bytes of a digest file. `digest` comes from digestOf(), or from such a file. Equal profiles give equal bytes.
std::string serialise(const Profile& digest);

}  // namespace opscope::digest
