#include "tests/fuzz/extremes.h"

#include <google/protobuf/unknown_field_set.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include "model/profile/time.h"

namespace opscope::test {
namespace {

using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;

constexpr auto kIntegers =
    std::to_array<int64_t>({0, 1, 2, -1, 1000, INT32_MAX, UINT32_MAX, int64_t{1} << 40, kMostTicks / 1000,
                            -kMostTicks / 1000, kMostTicks / 2, kMostTicks, -kMostTicks, INT64_MAX, INT64_MIN});
constexpr std::array kReals = {0.0,
                               -1.0,
                               1e-300,
                               1e19,
                               1e308,
                               -1e308,
                               std::numeric_limits<double>::infinity(),
                               std::numeric_limits<double>::quiet_NaN()};

template <typename Values>
auto anyOf(const Values& values, std::minstd_rand& random) {
  return values[random() % values.size()];
}

void plantInText(std::string& text, std::minstd_rand& random) {
  const size_t digit = text.find_first_of("0123456789", random() % text.size());
  if (digit == std::string::npos) return;
  const size_t start = text.find_last_not_of("0123456789.-", digit) + 1;
  text.replace(start, text.find_first_not_of("0123456789.", digit) - start,
               random() % 8 == 0 ? anyOf(std::array{"1e308", "-1e308", "1e-300", "nan"}, random)
                                 : std::to_string(anyOf(kIntegers, random)));
}

void plantInRecords(std::string& bytes, std::minstd_rand& random) {
  const int64_t value = anyOf(kIntegers, random);
  const size_t at = random() % bytes.size();
  std::memcpy(&bytes[at], &value, std::min(sizeof(value), bytes.size() - at));
}

void plantInMessage(std::string& bytes, std::minstd_rand& random) {
  UnknownFieldSet fields;
  if (!fields.ParseFromString(bytes) || fields.empty()) return;
  const auto index = static_cast<int>(random() % static_cast<unsigned>(fields.field_count()));
  UnknownField& field = *fields.mutable_field(index);
  if (random() % 40 == 0) {
    fields.DeleteSubrange(index, 1);
  } else if (field.type() == UnknownField::TYPE_VARINT) {
    field.set_varint(static_cast<uint64_t>(anyOf(kIntegers, random)));
  } else if (field.type() == UnknownField::TYPE_FIXED64) {
    field.set_fixed64(std::bit_cast<uint64_t>(anyOf(kReals, random)));
  } else if (field.type() == UnknownField::TYPE_LENGTH_DELIMITED) {
    std::string inner(field.length_delimited());
    plantInMessage(inner, random);
    field.set_length_delimited(inner);
  }
  std::ignore = fields.SerializeToString(&bytes);
}

}  // namespace

void plantExtreme(const std::string& parser, std::string& input, std::minstd_rand& random) {
  if (input.empty()) return;
  if (parser == "xspace" || parser == "digest") return plantInMessage(input, random);
  parser == "iree" ? plantInRecords(input, random) : plantInText(input, random);
}

}  // namespace opscope::test
