#pragma once

#include "model/analysis/memory/heap_summary.h"
#include "model/analysis/memory/memory_peaks.h"
#include "views/cards/card.h"

namespace opscope {

// What was running at the peak.
Card memoryPeakCard(const Profile& profile, const MemoryPeak& peak);

// What held the memory then.
Card peakOwnersCard(const HeapSummary& heap);

}  // namespace opscope
