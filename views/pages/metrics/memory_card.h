#pragma once

#include "model/analysis/memory/memory_peaks.h"
#include "views/cards/card.h"

namespace opscope {

// What was running at the peak, and what had allocated on the way there.
Card memoryPeakCard(const Profile& profile, const MemoryPeak& peak);

}  // namespace opscope
