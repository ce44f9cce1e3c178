#pragma once

#include <cstdint>
#include <initializer_list>

namespace opscope {

// A set of the values of a small enum.
template <typename Enum>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> values) {
    for (const Enum value : values) insert(value);
  }

  constexpr void insert(Enum value) { bits_ |= bit(value); }
  constexpr void insertIf(bool condition, Enum value) { bits_ |= condition ? bit(value) : 0; }
  constexpr void erase(Enum value) { bits_ &= ~bit(value); }
  constexpr void merge(EnumSet other) { bits_ |= other.bits_; }
  constexpr bool contains(Enum value) const { return (bits_ & bit(value)) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool operator==(const EnumSet&) const = default;

 private:
  static constexpr uint32_t bit(Enum value) { return uint32_t{1} << static_cast<unsigned>(value); }

  uint32_t bits_ = 0;
};

}  // namespace opscope
