#pragma once

#include <string_view>

namespace opscope::test {

// Whether a decoder that has learnt the layouts of `known` reads `events` as a new one does. Both are JSON events, each
// followed by a comma, and may be damaged.
bool layoutsChangeNothing(std::string_view known, std::string_view events);

}  // namespace opscope::test
