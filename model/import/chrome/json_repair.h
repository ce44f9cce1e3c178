#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/base/enum_set.h"

namespace opscope::chrome {

// Faults that real producers write.
enum class Repair : uint8_t { BareQuote, Backslash, ControlCharacter, InvalidUtf8, BareWord, MissingValue, StrayComma };
inline constexpr size_t kRepairKinds = 7;

struct RepairedValue {
  enum class Outcome : uint8_t { Complete, Incomplete, Invalid };

  Outcome outcome = Outcome::Invalid;
  size_t end = 0;  // Past the value if it is complete; else where reading stopped.
  EnumSet<Repair> repairs;
};

// Reads the value that starts at `text[at]` and, if it is complete, appends it to `out` as valid, compact JSON.
RepairedValue repairValue(std::string_view text, size_t at, std::string& out);

// Whether `text` starts with the quoted name of a field that trace events have.
bool startsWithEventKey(std::string_view text);

}  // namespace opscope::chrome
