#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/profile/time.h"

// Single JSON values as they stand in the file.
namespace opscope::chrome {

// A string without its quotes, still escaped; any other token as it is.
constexpr std::string_view unquoted(std::string_view token) {
  return token.size() >= 2 && token.front() == '"' ? token.substr(1, token.size() - 2) : token;
}

// The length of the escape that starts `text` at a backslash, or 0 if it is not valid.
size_t escapeLength(std::string_view text);
bool hasInvalidEscape(std::string_view text);
std::string unescaped(std::string_view text);

bool isJsonNumber(std::string_view text);

// Nanoseconds from decimal microseconds, digit by digit: a double cannot hold an epoch time to the nanosecond.
// Nothing for what is no number, or lies beyond kMostTicks.
std::optional<Ticks> parseMicroseconds(std::string_view token, int decimals = 3);

}  // namespace opscope::chrome
