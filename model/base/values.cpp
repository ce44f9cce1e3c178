#include "model/base/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "model/text/strings.h"

namespace opscope {

std::optional<double> numberOf(const Value& value) {
  if (const auto* whole = std::get_if<int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* number = std::get_if<double>(&value)) return *number;
  return std::nullopt;
}

std::string spellingOf(const Value& value) {
  if (const auto* whole = std::get_if<int64_t>(&value)) return std::to_string(*whole);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  return isNull(value) ? std::string() : std::string(std::get<std::string_view>(value));
}

Value typed(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits.empty() || !isDigit(digits[0]) || (digits.size() > 1 && digits[0] == '0' && isDigit(digits[1])))
    return text;
  if (const auto whole = parseNumber<int64_t>(text)) return *whole;
  // An id that is too large for an integer would lose its last digits.
  const auto number = std::ranges::all_of(digits, isDigit) ? std::nullopt : parseNumber<double>(text);
  return number ? Value(*number) : text;
}

bool precedes(const Value& one, const Value& other) {
  if (one.index() == other.index() || !numberOf(one) || !numberOf(other)) return one < other;
  return numberOf(one) < numberOf(other);
}

ValueColumn::ValueColumn(size_t size) : types_(size), bits_(size) { std::ranges::fill(types_, 0); }

Value ValueColumn::operator[](size_t row) const {
  switch (types_[row]) {
    case 1:
      return static_cast<int64_t>(bits_[row]);
    case 2:
      return std::bit_cast<double>(bits_[row]);
    case 3:
      return std::string_view(texts_[static_cast<uint32_t>(bits_[row])]);
    default:
      return Null();
  }
}

void ValueColumn::set(size_t row, const Value& value) {
  types_[row] = static_cast<uint8_t>(value.index());
  if (const auto* whole = std::get_if<int64_t>(&value)) bits_[row] = static_cast<uint64_t>(*whole);
  if (const auto* number = std::get_if<double>(&value)) bits_[row] = std::bit_cast<uint64_t>(*number);
  if (const auto* text = std::get_if<std::string_view>(&value)) bits_[row] = texts_.intern(*text);
}

void ValueColumn::append(const Value& value) {
  types_.append(0);
  bits_.append(0);
  set(size() - 1, value);
}

}  // namespace opscope
