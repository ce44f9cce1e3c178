#include "model/derive/graphs/repeats.h"

#include <algorithm>
#include <tuple>

#include "model/base/cancellation.h"

namespace opscope {

std::optional<Repeats> repeatsIn(std::span<const uint32_t> names) {
  constexpr size_t kLeastRepeats = 4;
  constexpr size_t kLongestPeriod = 2048;  // Each period takes a pass.
  Repeats best;
  for (size_t period = 1; period <= std::min(names.size() / kLeastRepeats, kLongestPeriod); ++period) {
    stopIfCancelled();
    size_t run = 0;
    size_t longest = 0;
    size_t first = 0;
    for (size_t at = 0; at + period < names.size(); ++at) {
      run = names[at] == names[at + period] ? run + 1 : 0;
      if (run > longest) std::tie(longest, first) = std::pair(run, at + 1 - run);
    }
    const size_t count = (longest / period) + 1;
    if (count >= kLeastRepeats && count * period > best.count * best.period) best = {first, period, count};
  }
  return best.count > 0 && 2 * best.count * best.period >= names.size() ? std::optional(best) : std::nullopt;
}

}  // namespace opscope
