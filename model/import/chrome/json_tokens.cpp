#include "model/import/chrome/json_tokens.h"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

constexpr std::string_view kEscapeLetters = "\"\\/bfnrt";
constexpr std::string_view kEscapedCharacters = "\"\\/\b\f\n\r\t";
constexpr size_t kUnicodeEscapeLength = 6;

std::optional<uint32_t> unicodeEscape(std::string_view text) {
  if (text.size() < kUnicodeEscapeLength || !text.starts_with("\\u")) return std::nullopt;
  uint32_t code = 0;
  const char* end = text.data() + kUnicodeEscapeLength;
  return std::from_chars(text.data() + 2, end, code, 16).ptr == end ? std::optional(code) : std::nullopt;
}

void appendUtf8(std::string& out, uint32_t code) {
  const bool isLoneSurrogate = code >= 0xD800 && code < 0xE000;
  utf8::unchecked::append(isLoneSurrogate ? U'\uFFFD' : code, std::back_inserter(out));
}

std::string_view takeDigits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && isDigit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool take(std::string_view& text, char c) {
  const bool found = text.starts_with(c);
  if (found) text.remove_prefix(1);
  return found;
}

struct Decimal {
  bool negative = false;
  std::string_view whole;
  std::string_view fraction;
  int exponent = 0;
};

std::optional<Decimal> splitDecimal(std::string_view text) {
  constexpr int kHugeExponent = 9999;
  Decimal number;
  number.negative = take(text, '-');
  number.whole = takeDigits(text);
  if (number.whole.empty()) return std::nullopt;
  if (take(text, '.')) {
    number.fraction = takeDigits(text);
    if (number.fraction.empty()) return std::nullopt;
  }
  if (take(text, 'e') || take(text, 'E')) {
    const bool small = !take(text, '+') && take(text, '-');
    const std::string_view digits = takeDigits(text);
    if (digits.empty()) return std::nullopt;
    number.exponent = std::min(parseNumber<int>(digits).value_or(kHugeExponent), kHugeExponent) * (small ? -1 : 1);
  }
  return text.empty() ? std::optional(number) : std::nullopt;
}

// Digits, and at most `decimals` after a point, as nearly all times are. -1 for anything else.
Ticks parsePlain(std::string_view text, int decimals) {
  constexpr int kSafeDigits = 18;
  uint64_t value = 0;
  const auto addDigits = [&] {
    int count = 0;
    for (; !text.empty() && isDigit(text[0]); text.remove_prefix(1), ++count)
      value = (value * 10) + static_cast<uint64_t>(text[0] - '0');
    return count;
  };
  const int whole = addDigits();
  const bool point = take(text, '.');
  int fraction = addDigits();
  if (!text.empty() || whole == 0 || whole + decimals > kSafeDigits || fraction > decimals || (point && fraction == 0))
    return -1;
  for (; fraction < decimals; ++fraction) value *= 10;
  return static_cast<Ticks>(value);
}

}  // namespace

size_t escapeLength(std::string_view text) {
  if (text.size() >= 2 && kEscapeLetters.find(text[1]) != std::string_view::npos) return 2;
  return unicodeEscape(text) ? kUnicodeEscapeLength : 0;
}

bool hasInvalidEscape(std::string_view text) {
  for (size_t at = text.find('\\'); at != std::string_view::npos;) {
    const size_t length = escapeLength(text.substr(at));
    if (length == 0) return true;
    at = text.find('\\', at + length);
  }
  return false;
}

std::string unescaped(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    size_t length = text[0] == '\\' ? escapeLength(text) : 0;
    if (auto code = unicodeEscape(text)) {
      const auto low = unicodeEscape(text.substr(length));
      if (*code >= 0xD800 && *code < 0xDC00 && low && *low >= 0xDC00 && *low < 0xE000) {
        code = 0x10000 + ((*code - 0xD800) << 10) + (*low - 0xDC00);
        length += kUnicodeEscapeLength;
      }
      appendUtf8(out, *code);
    } else {
      out += length == 0 ? text[0] : kEscapedCharacters[kEscapeLetters.find(text[1])];
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return out;
}

bool isJsonNumber(std::string_view text) { return splitDecimal(text).has_value(); }

std::string plainNumber(std::string_view text) {
  constexpr int64_t kMostDigits = 40;  // Of a 128-bit id.
  const auto number = splitDecimal(text);
  if (!number || text.find_first_of(".eE") == std::string_view::npos) return std::string(text);
  std::string digits = std::string(number->whole).append(number->fraction);
  const size_t zeros = digits.find_first_not_of('0');
  if (zeros == std::string::npos) return "0";
  digits = digits.substr(zeros, digits.find_last_not_of('0') + 1 - zeros);
  const int64_t length = std::ssize(number->whole) + number->exponent - static_cast<int64_t>(zeros);
  if (length < std::ssize(digits) || length > kMostDigits) return std::string(text);
  digits.resize(static_cast<size_t>(length), '0');
  return number->negative ? '-' + digits : digits;
}

std::string withPlainNumbers(std::string_view json) {
  std::string out;
  for (size_t at = 0; at < json.size();) {
    size_t end = at + 1;
    if (json[at] == '"') {
      while (end < json.size() && json[end] != '"') end += json[end] == '\\' ? 2 : 1;
      ++end;
    } else if (json[at] == '-' || isDigit(json[at])) {
      end = std::min(json.find_first_not_of("0123456789.eE+-", at), json.size());
    }
    const std::string_view token = json.substr(at, end - at);
    const bool isKey = end < json.size() && json[end] == ':';
    if (!isKey && isJsonNumber(unquoted(token))) {
      out += plainNumber(unquoted(token));
    } else {
      out += token;
    }
    at = end;
  }
  return out;
}

std::optional<Ticks> parseMicroseconds(std::string_view token, int decimals) {
  if (const Ticks plain = parsePlain(token, decimals); plain >= 0) return plain;
  const auto number = splitDecimal(unquoted(token));
  if (!number) return std::nullopt;
  const auto wholeDigits = static_cast<int64_t>(number->whole.size());
  const auto digitAt = [&](int64_t place) {
    if (place < wholeDigits) return place < 0 ? 0 : number->whole[static_cast<size_t>(place)] - '0';
    const auto inFraction = static_cast<size_t>(place - wholeDigits);
    return inFraction < number->fraction.size() ? number->fraction[inFraction] - '0' : 0;
  };
  const int64_t tickDigits = wholeDigits + number->exponent + decimals;
  Ticks value = 0;
  for (int64_t place = 0; place < tickDigits; ++place) {
    if (value >= kMostTicks / 10) return std::nullopt;
    value = (value * 10) + digitAt(place);
  }
  if (digitAt(tickDigits) >= 5) ++value;
  return number->negative ? -value : value;
}

}  // namespace opscope::chrome
