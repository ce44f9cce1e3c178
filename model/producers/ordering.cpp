#include "model/producers/ordering.h"

#include "model/producers/calls.h"
#include "model/text/strings.h"

namespace opscope {

OrderRole orderRoleOf(const Op& call) {
  const std::string& name = call.name;
  if (call.side != Side::Host || (call.kind != OpKind::Runtime && call.kind != OpKind::Span)) return OrderRole::None;
  if (contains(name, "StreamWaitEvent")) return OrderRole::StreamWait;
  if (contains(name, "EventRecord")) return OrderRole::EventRecord;
  if (!call.traits.contains(Trait::Sync)) return OrderRole::None;
  if (contains(name, "Memcpy")) return OrderRole::BlockingCopy;
  if (contains(name, "Device") || contains(name, "Ctx")) return OrderRole::DeviceSync;
  return contains(name, "Event") ? OrderRole::EventSync : OrderRole::StreamSync;
}

bool awaitsItsCopy(OrderRole role, const Op& copy, double callNs) {
  constexpr double kLongestStagingNs = 50'000;  // A small pageable copy only fills a buffer, and returns.
  if (copy.activity != Activity::Copy || contains(copy.label(), "DtoD")) return false;
  if (role == OrderRole::BlockingCopy) return true;
  return usesPageableMemory(copy) && (callNs > kLongestStagingNs || copyKindOf(copy) == CopyKind::ToHost);
}

bool isLaunchCall(const Op& call) { return call.kind == OpKind::Runtime && contains(call.name, "Launch"); }

}  // namespace opscope
