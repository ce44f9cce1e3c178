#pragma once

#include <string>
#include <string_view>

namespace opscope::test {

// Reads `bytes` with one of the parsers of tests/fuzz, and runs the analyses and writers on what it gives. Throws if
// the input is neither read nor refused with a reason, or if a profile's digest cannot be read back.
void exercise(const std::string& parser, std::string_view bytes);

}  // namespace opscope::test
