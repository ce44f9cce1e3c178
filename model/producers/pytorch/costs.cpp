#include "model/producers/pytorch/costs.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/producers/pytorch/streaming_costs.h"

namespace opscope::pytorch {
namespace {

struct Work {
  double multiplyAdds;
  double elements;  // Of the operands' type.
  double otherBytes = 0;
};

using Model = std::optional<Work> (*)(const Inputs&);

// [batch,] m x k by [batch,] k x n, or by a vector. Any input before them is added to the result.
template <size_t First>
std::optional<Work> product(const Inputs& inputs) {
  const Numbers& left = inputs.dimensions(First);
  const Numbers& right = inputs.dimensions(First + 1);
  if (left.size() < 2 || right.empty() || left.back() == 0) return std::nullopt;
  const double columns = right.size() == 1 ? 1 : right.back();
  const double result = productOf(left) / left.back() * columns;
  const double added = First > 0 ? productOf(inputs.dimensions(0)) : 0;
  return Work{productOf(left) * columns, productOf(left) + productOf(right) + result + added};
}

// Two matrices of a narrow type, whose result has a type of its own.
std::optional<Work> narrowProduct(const Inputs& inputs, std::optional<double> resultBytes) {
  std::optional<Work> work = product<0>(inputs);
  if (!work) return work;
  const double result = work->multiplyAdds / inputs.dimensions(0).back();
  work->multiplyAdds *= inputs.valuesPerElement(0);
  if (!resultBytes) return work;
  return Work{work->multiplyAdds, work->elements - result, result * *resultBytes};
}

// The result's type is the first of these inputs that is a scalar; its place has changed between releases.
template <size_t... ResultType>
std::optional<Work> scaledProduct(const Inputs& inputs) {
  for (const size_t input : {ResultType...}) {
    if (inputs.values(input).size() == 1) return narrowProduct(inputs, bytesOfScalarType(inputs.values(input)[0]));
  }
  return narrowProduct(inputs, std::nullopt);
}

std::optional<Work> integerProduct(const Inputs& inputs) { return narrowProduct(inputs, sizeof(int32_t)); }

// input, weight, bias, stride, padding, dilation, transposed, output padding, groups
std::optional<Work> convolution(const Inputs& inputs) {
  const Numbers& input = inputs.dimensions(0);
  const Numbers& weight = inputs.dimensions(1);
  for (size_t setting = 3; setting <= 8; ++setting) {
    if (inputs.values(setting).empty()) return std::nullopt;
  }
  if (input.size() < 3 || weight.size() != input.size()) return std::nullopt;
  const bool transposed = inputs.values(6)[0] != 0;
  double inputPlaces = input[0];
  double outputPlaces = input[0];
  for (size_t axis = 2; axis < input.size(); ++axis) {
    const auto setting = [&](size_t which) {
      return inputs.values(which)[std::min(axis - 2, inputs.values(which).size() - 1)];
    };
    const double reach = (setting(5) * (weight[axis] - 1)) + 1 - (2 * setting(4));
    inputPlaces *= input[axis];
    outputPlaces *= transposed ? ((input[axis] - 1) * setting(3)) + reach + setting(7)
                               : std::floor((input[axis] - reach) / setting(3)) + 1;
  }
  const double outputChannels = transposed ? weight[1] * inputs.values(8)[0] : weight[0];
  return Work{(transposed ? inputPlaces : outputPlaces) * productOf(weight),
              productOf(input) + productOf(weight) + (outputPlaces * outputChannels)};
}

// gradient, input, weight, bias sizes, stride, padding, dilation, transposed, output padding, groups, wanted gradients
std::optional<Work> convolutionBackward(const Inputs& inputs) {
  const Numbers& wanted = inputs.values(10);
  if (wanted.size() < 2 || inputs.values(7).empty()) return std::nullopt;
  const Numbers& driving = inputs.dimensions(inputs.values(7)[0] != 0 ? 1 : 0);
  if (driving.size() < 3 || driving[1] == 0) return std::nullopt;
  const double passes = wanted[0] + wanted[1];
  const double weight = productOf(inputs.dimensions(2));
  return Work{passes * productOf(driving) / driving[1] * weight,
              productOf(inputs.dimensions(0)) + (passes * (productOf(inputs.dimensions(1)) + weight))};
}

// query, key and value as batch x heads x length x width; a gradient comes before them in the backward pass, which
// does five products for the forward's two. A causal mask saves about half.
template <size_t Query, size_t IsCausal>
std::optional<Work> attention(const Inputs& inputs) {
  const Numbers& query = inputs.dimensions(Query);
  const Numbers& key = inputs.dimensions(Query + 1);
  const Numbers& value = inputs.dimensions(Query + 2);
  if (query.size() != 4 || key.size() != 4 || value.size() != 4) return std::nullopt;
  const double rows = query[0] * query[1] * query[2];
  const bool causal = inputs.values(IsCausal) == Numbers{1};
  const double width = Query == 0 ? query[3] + value[3] : (3 * query[3]) + (2 * value[3]);
  const double elements = productOf(query) + productOf(key) + productOf(value) + (rows * value[3]);
  return Work{rows * key[2] * width * (causal ? 0.5 : 1), elements * (Query == 0 ? 1 : 2)};
}

constexpr auto kModels = std::to_array<std::pair<std::string_view, Model>>({
    {"aten::mm", product<0>},
    {"aten::bmm", product<0>},
    {"aten::mv", product<0>},
    {"aten::_scaled_mm", scaledProduct<6, 3>},
    {"aten::_scaled_mm_v2", scaledProduct<9>},
    {"aten::_int_mm", integerProduct},
    {"aten::addmm", product<1>},
    {"aten::_addmm_activation", product<1>},
    {"aten::baddbmm", product<1>},
    {"aten::addmv", product<1>},
    {"aten::convolution", convolution},
    {"aten::convolution_backward", convolutionBackward},
    {"aten::_scaled_dot_product_flash_attention", attention<0, 4>},
    {"aten::_scaled_dot_product_flash_attention_for_cpu", attention<0, 4>},
    {"aten::_scaled_dot_product_efficient_attention", attention<0, 6>},
    {"aten::_scaled_dot_product_cudnn_attention", attention<0, 6>},
    {"aten::_scaled_dot_product_flash_attention_backward", attention<1, 11>},
    {"aten::_scaled_dot_product_flash_attention_for_cpu_backward", attention<1, 7>},
    {"aten::_scaled_dot_product_efficient_attention_backward", attention<1, 11>},
    {"aten::_scaled_dot_product_cudnn_attention_backward", attention<1, 14>},
});

Model modelOf(std::string_view name) {
  const auto model = std::ranges::find(kModels, name, &std::pair<std::string_view, Model>::first);
  return model == kModels.end() ? nullptr : model->second;
}

}  // namespace

bool hasCostModel(std::string_view name) { return modelOf(name) != nullptr || isStreaming(name); }

bool costNeedsValues(std::string_view name) {
  return name.starts_with("aten::convolution") || name.starts_with("aten::_scaled_");
}

std::optional<OpCost> estimateCost(std::string_view name, const Inputs& inputs) {
  if (isStreaming(name)) return streamingCost(name, inputs);
  const auto work = modelOf(name)(inputs);
  const auto bytes = inputs.elementBytes(1);  // The first may be a bias of another type.
  if (!work || !bytes || work->multiplyAdds <= 0 || !std::isfinite(work->multiplyAdds + work->elements))
    return std::nullopt;
  return OpCost{2 * work->multiplyAdds, (work->elements * *bytes) + work->otherBytes, inputs.format(1)};
}

}  // namespace opscope::pytorch
