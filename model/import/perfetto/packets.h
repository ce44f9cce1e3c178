#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/import/perfetto/track_event.h"
#include "model/io/input.h"
#include "model/io/wire.h"

namespace opscope::perfetto {

// The fields of a TracePacket that are read. They come in any order, and interned data may follow its use.
struct Packet {
  std::optional<uint64_t> timestamp;
  std::optional<uint64_t> clock;
  uint64_t sequence = 0;
  bool clearsState = false;
  bool needsState = false;
  bool followsLoss = false;
  std::vector<std::string_view> interned;
  std::string_view defaults;
  WireField content;  // The one field that says what kind of packet it is.
  TrackEvent event;   // That field, if it is one.
  uint64_t offset = 0;
  bool sound = false;
};

enum Content : uint8_t {
  kFtrace = 1,
  kClocks = 6,
  kTrackEvent = 11,
  kStatistics = 35,
  kDeflated = 50,
  kGpuCounters = 52,
  kRenderStage = 53,
  kTrack = 60,
  kZstd = 133
};

// Like an XSpace it is a list in field 1, but its packets have fields that no plane has.
bool startsTrace(std::string_view prefix);

// Also those inside compressed ones. Returns what was wrong with the file, in words.
std::vector<std::string> forEachPacket(Input& input, absl::FunctionRef<void(const Packet&)> visit);

}  // namespace opscope::perfetto
