#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

// What bounds the time and memory that a file can ask for. docs/limits.md lists these.
namespace opscope {

namespace limits {

inline constexpr size_t kNesting = 100'000;
inline constexpr size_t kTracks = 1'000'000;  // Series count as tracks.
inline constexpr size_t kDevices = 10'000;
inline constexpr size_t kExecutions = 1'000'000'000;
inline constexpr size_t kProfilesInFile = 100'000;
inline constexpr size_t kNameBytes = size_t{16} << 20;
inline constexpr size_t kLineBytes = size_t{1} << 20;
inline constexpr size_t kJsonValueBytes = size_t{64} << 20;
inline constexpr size_t kRecordBytes = size_t{1} << 30;
inline constexpr size_t kArchiveMembers = 100'000;
inline constexpr size_t kPackingLayers = 4;
// Real profiles shrink 10 to 100 times. Content may always reach the first figure, and beyond it the ratio holds.
inline constexpr uint64_t kFreelyUnpackedBytes = uint64_t{256} << 20;
inline constexpr uint64_t kUnpackingRatio = 500;

}  // namespace limits

// Thrown from deep inside an importer, and turned into a LoadFailure.
struct LimitExceeded : std::runtime_error {
  LimitExceeded(size_t limit, std::string_view what);
};

// `what` follows the number in the message, as in "has more than 1,000,000 tracks".
inline void requireAtMost(size_t value, size_t limit, std::string_view what) {
  if (value > limit) throw LimitExceeded(limit, what);
}

}  // namespace opscope
