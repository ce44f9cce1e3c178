#pragma once

#include <absl/functional/function_ref.h>

#include <string>

#include "model/import/iree/records.h"
#include "model/io/input.h"

namespace opscope::iree {

inline constexpr std::string_view kMagic = "IRPF";

struct Frame {
  enum class Type : uint8_t { SessionBegin = 1, Chunk = 2, SessionEnd = 3 };

  Record header;
  std::string_view contentType;  // Without the prefix that all of IREE's share.
  std::string_view name;
  Record payload;

  bool is(Type type) const { return header[frame_header::kFrameType] == static_cast<uint16_t>(type); }
  uint64_t session() const { return header[frame_header::kSession]; }
};

// Visits every whole frame, and returns why it stopped early; empty if it did not. Fails if the file's header is bad.
absl::StatusOr<std::string> forEachFrame(Input& input, absl::FunctionRef<void(const Frame&)> visit);

}  // namespace opscope::iree
