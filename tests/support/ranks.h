#pragma once

#include <string>

namespace opscope::test {

// Writes the traces of four ranks into a new folder, and returns its path. Ranks 0 and 1, and 2 and 3, reduce between
// them in each step; then 0 and 2, and 1 and 3. Rank r's clock is 7 r ms ahead. A step takes 1 ms and `delay` µs, which
// the rank `late` spends in "straggle".
std::string writeRanks(const std::string& folder, int late, double delay);

}  // namespace opscope::test
