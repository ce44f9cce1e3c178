#pragma once

#include "views/view_spec.h"

namespace opscope {

// Its own options are a BlocksLook.
extern const ViewSpec kBlocksView;

}  // namespace opscope
