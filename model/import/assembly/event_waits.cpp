#include "model/import/assembly/event_waits.h"

#include <algorithm>

namespace opscope {

void recordWaits(std::vector<OrderingCall> calls) {
  std::ranges::stable_sort(calls, {}, [](const OrderingCall& call) {
    return std::tuple(call.process, call.event, call.thread->slices[call.slice].start);
  });
  const OrderingCall* record = nullptr;
  for (const OrderingCall& call : calls) {
    if (call.role == OrderRole::EventRecord) {
      record = &call;
      continue;
    }
    const bool paired =
        record != nullptr && call.event && record->event == call.event && record->process == call.process;
    call.thread->streamWaits.append({call.slice, call.stream, paired ? record->stream : std::nullopt});
    if (paired) call.thread->links.append({record->key, call.slice, Link::Role::Awaits});
  }
}

}  // namespace opscope
