#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace opscope::perfetto {

// A text, or its id in one of the sequence's tables.
struct TextOrId {
  std::optional<uint64_t> id;
  std::optional<std::string_view> text;
};

// A DebugAnnotation. It points into the packet.
struct RawAnnotation {
  TextOrId name;
  TextOrId text;
  std::optional<int64_t> number;
  std::string_view message;

  static RawAnnotation from(std::string_view message);
};

// As far as it can be read without the packets before it, which threads do side by side.
struct TrackEvent {
  uint64_t type = 0;
  std::optional<uint64_t> track;
  double value = 0;
  TextOrId name;
  std::vector<TextOrId> categories;
  std::vector<RawAnnotation> annotations;
  std::vector<uint64_t> gpuEvents;  // PyTorch's list of what a call launched.

  void clear();
  void decode(std::string_view message);
};

}  // namespace opscope::perfetto
