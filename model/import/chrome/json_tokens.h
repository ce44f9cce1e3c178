#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/profile/time.h"
#include "model/text/strings.h"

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

// "7" for "7.0" or "7e0", as a trip through a data frame leaves it. What is no whole number comes back as it is.
std::string plainNumber(std::string_view text);

// The same for each number in a piece of JSON, also for those that stand in quotes.
std::string withPlainNumbers(std::string_view json);

// A whole number in any of its spellings.
template <typename Integer>
std::optional<Integer> parseWhole(std::string_view text) {
  const std::optional<Integer> usual = parseNumber<Integer>(text);
  return usual ? usual : parseNumber<Integer>(plainNumber(text));
}

// Nanoseconds from decimal microseconds, digit by digit: a double cannot hold an epoch time to the nanosecond.
// Nothing for what is no number, or lies beyond kMostTicks.
std::optional<Ticks> parseMicroseconds(std::string_view token, int decimals = 3);

}  // namespace opscope::chrome
