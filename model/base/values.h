#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "model/base/column.h"
#include "model/base/interner.h"

namespace opscope {

// As SQL has them. A text belongs to whatever gave the value.
using Null = std::monostate;
using Value = std::variant<Null, int64_t, double, std::string_view>;

inline bool isNull(const Value& value) { return value.index() == 0; }
std::optional<double> numberOf(const Value& value);
// Empty for null.
std::string spellingOf(const Value& value);
// A text that is just a number is that number, as several formats record all as text.
Value typed(std::string_view text);

// Null comes first, then numbers, and then texts by their bytes.
bool precedes(const Value& one, const Value& other);

// Values of any type, at nine bytes each. Equal texts are kept once.
class ValueColumn {
 public:
  // So many nulls.
  explicit ValueColumn(size_t size = 0);

  size_t size() const { return types_.size(); }
  Value operator[](size_t row) const;
  // Threads may set different rows to numbers side by side, but not to texts.
  void set(size_t row, const Value& value);
  void append(const Value& value);

  // The same for equal values of one type.
  std::pair<uint8_t, uint64_t> keyAt(size_t row) const { return {types_[row], types_[row] == 0 ? 0 : bits_[row]}; }

 private:
  Column<uint8_t> types_;
  Column<uint64_t> bits_;
  Interner texts_;
};

}  // namespace opscope
