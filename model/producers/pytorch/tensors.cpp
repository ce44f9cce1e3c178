#include "model/producers/pytorch/tensors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "model/text/strings.h"

namespace opscope::pytorch {
namespace {

const Numbers& entryOr(const std::vector<Numbers>& lists, size_t input) {
  static const Numbers kNone;
  return input < lists.size() ? lists[input] : kNone;
}

}  // namespace

std::optional<double> bytesOfType(std::string_view type) {
  // The first that is part of the name decides.
  constexpr auto kSizes = std::to_array<std::pair<std::string_view, double>>({{"complexdouble", 16},
                                                                              {"complex<double", 16},
                                                                              {"complexfloat", 8},
                                                                              {"complex<float", 8},
                                                                              {"float8", 1},
                                                                              {"float4", 1},
                                                                              {"float16", 2},
                                                                              {"half", 2},
                                                                              {"double", 8},
                                                                              {"float", 4},
                                                                              {"long", 8},
                                                                              {"short", 2},
                                                                              {"char", 1},
                                                                              {"byte", 1},
                                                                              {"bool", 1},
                                                                              {"int8", 1},
                                                                              {"int16", 2},
                                                                              {"int64", 8},
                                                                              {"int", 4}});
  const std::string name = lowered(type);
  const auto size = std::ranges::find_if(kSizes, [&](const auto& one) { return contains(name, one.first); });
  return size == kSizes.end() ? std::nullopt : std::optional(size->second);
}

std::optional<double> bytesOfScalarType(double number) {
  // In the order of c10::ScalarType, as far as the FP8 types.
  constexpr auto kSizes =
      std::to_array<double>({1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 16, 1, 1, 1, 4, 2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 1});
  return number >= 0 && number < kSizes.size() ? std::optional(kSizes[static_cast<size_t>(number)]) : std::nullopt;
}

double productOf(const Numbers& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 1.0, std::multiplies());
}

const Numbers& Inputs::dimensions(size_t input) const { return entryOr(dimensions_, input); }
const Numbers& Inputs::values(size_t input) const { return entryOr(values_, input); }

std::optional<double> Inputs::elementBytes(size_t input) const {
  return input < types_.size() ? bytesOfType(types_[input]) : std::nullopt;
}

NumberFormat Inputs::format(size_t input) const {
  using enum NumberFormat;
  constexpr auto kFormats = std::to_array<std::pair<std::string_view, NumberFormat>>({{"complex", Unknown},
                                                                                      {"float8", Fp8},
                                                                                      {"float4", Fp4},
                                                                                      {"bfloat16", Bf16},
                                                                                      {"float16", Fp16},
                                                                                      {"half", Fp16},
                                                                                      {"float", Fp32},
                                                                                      {"char", Int8},
                                                                                      {"int8", Int8}});
  const std::string name = input < types_.size() ? lowered(types_[input]) : "";
  const auto found = std::ranges::find_if(kFormats, [&](const auto& one) { return contains(name, one.first); });
  return found == kFormats.end() ? Unknown : found->second;
}

double Inputs::valuesPerElement(size_t input) const {
  return input < types_.size() && types_[input].ends_with("_x2") ? 2 : 1;
}

std::optional<double> Inputs::bytes() const {
  std::optional<double> sum;
  for (size_t input = 0; input < dimensions_.size(); ++input) {
    if (dimensions_[input].empty()) continue;
    if (!elementBytes(input)) return std::nullopt;
    sum = sum.value_or(0) + (productOf(dimensions_[input]) * *elementBytes(input));
  }
  return sum;
}

}  // namespace opscope::pytorch
