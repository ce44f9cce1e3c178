#include "views/pages/memory/memory_look.h"

#include "model/text/numbers.h"
#include "views/canvas/text.h"

namespace opscope {

QString MemoryLook::whenOf(Moment moment) const {
  if (moment == 0) return "at the start";
  return qt(heap().times.empty() ? "after entry " + formatCount(moment)
                                 : "at " + formatDuration(profile->clock.toNs(heap().timeOf(moment))));
}

QColor MemoryLook::colourOfBand(size_t band, const Theme& theme) {
  if (band == HeapBands::kUntracked) return mixed(theme.muted, theme.canvas, 0.25);
  return band == HeapBands::kOthers ? mixed(theme.muted, theme.canvas, 0.55) : theme.seriesColour(band - 1);
}

QString bytesText(int64_t bytes) { return qt(formatBytes(static_cast<double>(bytes))); }

}  // namespace opscope
