#pragma once

#include "model/derive/health/runtime_calls.h"

namespace opscope {

// Cuts device work whose recorded length cannot be true, and warns of it.
void cutCorruptLengths(Profile& profile, const RuntimeCalls& calls);

}  // namespace opscope
