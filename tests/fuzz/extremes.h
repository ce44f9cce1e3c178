#pragma once

#include <random>
#include <string>

namespace opscope::test {

// Sets one number of an input for that parser to an extreme, and keeps the rest well formed. Changing bytes at random
// seldom gets a number of twenty digits past the parser, to where sums overflow.
void plantExtreme(const std::string& parser, std::string& input, std::minstd_rand& random);

}  // namespace opscope::test
