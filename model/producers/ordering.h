#pragma once

#include <cstdint>

#include "model/profile/op.h"

namespace opscope {

// How a call of a runtime orders the host and the streams.
enum class OrderRole : uint8_t {
  None,
  DeviceSync,
  StreamSync,
  EventSync,
  EventRecord,
  StreamWait,  // A stream's later work waits for an event; the host goes on.
  BlockingCopy,
};

OrderRole orderRoleOf(const Op& call);

// Whether the host stands still in a call until its copy is done, whatever the call's name promises.
bool awaitsItsCopy(OrderRole role, const Op& copy, double callNs);

// Of a kernel or a graph.
bool isLaunchCall(const Op& call);

}  // namespace opscope
