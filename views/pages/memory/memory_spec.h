#pragma once

#include "views/view_spec.h"

namespace opscope {

extern const ViewSpec kMemoryView;

}  // namespace opscope
