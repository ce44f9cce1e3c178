#pragma once

#include <string>
#include <string_view>

#include "model/profile/op.h"

// What `opscope convert` adds to Chrome JSON so that reading it back gives the same statistics. Other viewers ignore
// it.
namespace opscope::chrome {

// A file that starts so has times with six decimals, all of which count.
inline constexpr std::string_view kPicosecondsHead = R"({"opscopeTicksPerNs": 1000,)";

struct ConvertedOp {
  OpId row = 0;       // Ops that share it are one row in tables.
  bool main = false;  // Its section is one of the profile's main ones.
};

// The value of an event's argument "opscope".
std::string describeConverted(const Op& op, ConvertedOp place);
// Nothing, and `op` unchanged, if the text is no such description.
std::optional<ConvertedOp> restoreConverted(std::string_view description, Op& op);

}  // namespace opscope::chrome
