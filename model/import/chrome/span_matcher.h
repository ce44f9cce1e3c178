#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <vector>

#include "model/profile/track_draft.h"

namespace opscope::chrome {

// One of the two events of a slice that was written as a begin and an end.
struct SpanMark {
  Ticks time;
  uint64_t key;  // Marks match only within one key: a thread, or an async id.
  uint64_t offset;
  uint32_t name;  // 0 if it has none.
  // For a begin: its slice, which holds its place in file order until its length is known.
  TrackDraft* track;
  uint32_t slice;

  bool isBegin() const { return track != nullptr; }
};

// Calls `visit` for each pair, in any order, with null for a half that is missing. In time order, an end closes the
// innermost open begin of its name, or else the innermost of all.
void matchSpans(std::vector<SpanMark> marks, absl::FunctionRef<void(const SpanMark* begin, const SpanMark* end)> visit);

}  // namespace opscope::chrome
