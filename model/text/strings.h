#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Debian builds abseil with a string_view of its own, so its string functions are called through these.
namespace opscope {

constexpr bool isSpace(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isLower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool isLetter(char c) { return isUpper(c) || isLower(c); }
constexpr char toLower(char c) { return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// The position of the first character from `at` on that is not white space, or the size of the text.
constexpr size_t skipSpace(std::string_view text, size_t at) {
  while (at < text.size() && isSpace(text[at])) ++at;
  return at;
}

// What follows the last `separator`, or all of `text` if it has none.
constexpr std::string_view afterLast(std::string_view text, std::string_view separator) {
  const size_t at = text.rfind(separator);
  return at == std::string_view::npos ? text : text.substr(at + separator.size());
}

// What precedes the last `separator`, or nothing if `text` has none.
constexpr std::string_view beforeLast(std::string_view text, std::string_view separator) {
  const size_t at = text.rfind(separator);
  return at == std::string_view::npos ? std::string_view() : text.substr(0, at);
}

// All of `text` as a number, in any locale.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
bool containsIgnoringCase(std::string_view text, std::string_view part);

// The parts between separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);

// Compares runs of digits by value, so that "GPU 2" precedes "GPU 10".
bool naturallyLess(std::string_view left, std::string_view right);

// The fewest bytes to add, drop or change to make one of the other. Only the first 256 of each count.
size_t editDistance(std::string_view one, std::string_view other);

// The length of the UTF-8 character that starts `text`, or 0 if it is not well formed.
size_t utf8Length(std::string_view text);

// Each byte that is not part of a well-formed character becomes U+FFFD.
std::string validUtf8(std::string_view text);

inline constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace opscope
