#pragma once

#include <cstdint>
#include <string_view>

namespace opscope::digest {

inline constexpr std::string_view kMagic = "opscope digest";
inline constexpr uint32_t kVersion = 2;

}  // namespace opscope::digest
