#include "model/text/strings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <utf8.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace opscope {
namespace {

absl::string_view toAbseil(std::string_view text) { return {text.data(), text.size()}; }
std::string_view fromAbseil(absl::string_view text) { return {text.data(), text.size()}; }

std::string_view wellFormedStart(std::string_view text) {
  return {text.begin(), utf8::find_invalid(text.begin(), text.end())};
}

std::string_view takeDigits(std::string_view& text) {
  while (text.size() > 1 && text[0] == '0' && isDigit(text[1])) text.remove_prefix(1);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

std::string_view trimmed(std::string_view text) { return fromAbseil(absl::StripAsciiWhitespace(toAbseil(text))); }

std::string lowered(std::string_view text) { return absl::AsciiStrToLower(toAbseil(text)); }

bool containsIgnoringCase(std::string_view text, std::string_view part) {
  return part.empty() || !std::ranges::search(text, part, {}, toLower, toLower).empty();
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const absl::string_view part : absl::StrSplit(toAbseil(text), separator, absl::SkipEmpty()))
    parts.push_back(fromAbseil(part));
  return parts;
}

bool naturallyLess(std::string_view left, std::string_view right) {
  while (!left.empty() && !right.empty()) {
    if (isDigit(left[0]) && isDigit(right[0])) {
      const std::string_view one = takeDigits(left);
      const std::string_view other = takeDigits(right);
      if (one.size() != other.size()) return one.size() < other.size();
      if (one != other) return one < other;
      continue;
    }
    if (left[0] != right[0]) return left[0] < right[0];
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  return left.size() < right.size();
}

size_t editDistance(std::string_view one, std::string_view other) {
  constexpr size_t kLongest = 256;
  other = other.substr(0, kLongest);
  std::vector<size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : one.substr(0, kLongest)) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at)
      diagonal =
          std::exchange(row[at], std::min({row[at] + 1, row[at - 1] + 1, diagonal + (c == other[at - 1] ? 0 : 1)}));
  }
  return row.back();
}

size_t utf8Length(std::string_view text) {
  if (!text.empty() && static_cast<signed char>(text[0]) >= 0) return 1;
  constexpr size_t kLongestCharacter = 4;
  const std::string_view start = wellFormedStart(text.substr(0, kLongestCharacter));
  const char* next = start.data();
  if (!start.empty()) utf8::unchecked::next(next);
  return static_cast<size_t>(next - start.data());
}

// utf8::replace_invalid() would give a run of bad bytes one mark, and so join names that differ in their length.
std::string validUtf8(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (true) {
    const std::string_view start = wellFormedStart(text);
    result += start;
    if (start.size() == text.size()) return result;
    result += kReplacementCharacter;
    text.remove_prefix(start.size() + 1);
  }
}

}  // namespace opscope
