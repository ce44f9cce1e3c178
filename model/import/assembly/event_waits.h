#pragma once

#include <vector>

#include "model/producers/ordering.h"
#include "model/profile/track_draft.h"

namespace opscope {

// A call of the host that records an event or waits, with the stream and the event that it was given.
struct OrderingCall {
  OrderRole role = OrderRole::None;
  uint64_t process = 0;
  TrackDraft* thread = nullptr;
  SliceId slice = 0;
  uint64_t key = 0;  // Of its Launch link.
  std::optional<int64_t> stream;
  std::optional<int64_t> event;
};

// Gives each wait its streams. Events are used again, so it is for the last record of its event before it.
void recordWaits(std::vector<OrderingCall> calls);

}  // namespace opscope
