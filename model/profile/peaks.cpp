#include "model/profile/peaks.h"

#include <algorithm>
#include <functional>

namespace opscope {

EnumNames<NumberFormat> namesOf(NumberFormat /*any*/) {
  using enum NumberFormat;
  static constexpr auto kNames = std::to_array<EnumName<NumberFormat>>({{Unknown, "any"},
                                                                        {Fp32, "fp32"},
                                                                        {Tf32, "tf32"},
                                                                        {Fp16, "fp16"},
                                                                        {Bf16, "bf16"},
                                                                        {Fp8, "fp8"},
                                                                        {Int8, "int8"},
                                                                        {Fp4, "fp4"}});
  return kNames;
}

ByFormat& ByFormat::operator+=(const ByFormat& other) {
  std::ranges::transform(values, other.values, values.begin(), std::plus());
  return *this;
}

}  // namespace opscope
