#include "model/producers/pytorch/streaming_costs.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/text/strings.h"

namespace opscope::pytorch {
namespace {

enum class Traffic : uint8_t {
  Broadcast,   // It reads its inputs, and writes what they broadcast to.
  LikeFirst,   // It reads its inputs, and writes a tensor like the first.
  Overwrites,  // It writes its first input without reading it.
};

struct Family {
  Traffic traffic;
  double flopsPerElement;
  std::string_view names;  // Without "aten::", and without the underscore of the form that works in place.
};

// Only operators that run a kernel themselves: one that calls others would hide their traffic.
constexpr auto kFamilies = std::to_array<Family>({
    {Traffic::Broadcast, 1,
     "add sub mul div neg abs exp log sqrt rsqrt reciprocal pow sin cos maximum minimum clamp clamp_min clamp_max "
     "relu threshold threshold_backward leaky_relu hardtanh"},
    {Traffic::Broadcast, 2, "addcmul addcdiv lerp"},
    {Traffic::Broadcast, 4, "sigmoid tanh silu gelu sigmoid_backward tanh_backward silu_backward gelu_backward"},
    {Traffic::LikeFirst, 5,
     "_softmax _log_softmax _softmax_backward_data _log_softmax_backward_data native_layer_norm "
     "native_layer_norm_backward _fused_rms_norm _fused_rms_norm_backward native_group_norm native_group_norm_backward "
     "native_batch_norm native_batch_norm_backward cudnn_batch_norm cudnn_batch_norm_backward miopen_batch_norm "
     "miopen_batch_norm_backward"},
    {Traffic::Overwrites, 0, "copy fill"},
});

const Family* familyOf(std::string_view name) {
  constexpr std::string_view kPrefix = "aten::";
  if (!name.starts_with(kPrefix)) return nullptr;
  name.remove_prefix(kPrefix.size());
  if (name.ends_with('_')) name.remove_suffix(1);
  const auto family = std::ranges::find_if(
      kFamilies, [&](const Family& one) { return std::ranges::count(split(one.names, ' '), name) > 0; });
  return family == kFamilies.end() ? nullptr : &*family;
}

struct Tensor {
  double elements = 0;
  double elementBytes = 0;
};

Tensor broadcastOf(const Inputs& inputs) {
  Numbers sizes;  // From the last dimension.
  double widest = 0;
  for (size_t input = 0; input < inputs.size(); ++input) {
    const Numbers& own = inputs.dimensions(input);
    if (own.empty()) continue;
    widest = std::max(widest, inputs.elementBytes(input).value_or(0));
    sizes.resize(std::max(sizes.size(), own.size()), 1);
    for (size_t axis = 0; axis < own.size(); ++axis) {
      if (sizes[axis] == 1) sizes[axis] = own[own.size() - 1 - axis];
    }
  }
  return {productOf(sizes), widest};
}

}  // namespace

bool isStreaming(std::string_view name) { return familyOf(name) != nullptr; }

std::optional<OpCost> streamingCost(std::string_view name, const Inputs& inputs) {
  const Family& family = *familyOf(name);
  const std::optional<double> inputBytes = inputs.bytes();
  const bool likeFirst = family.traffic != Traffic::Broadcast || name.ends_with('_');
  if (!inputBytes || (likeFirst && inputs.dimensions(0).empty())) return std::nullopt;
  const Tensor result =
      likeFirst ? Tensor{productOf(inputs.dimensions(0)), *inputs.elementBytes(0)} : broadcastOf(inputs);
  const double bytes =
      *inputBytes + (family.traffic == Traffic::Overwrites ? 0 : result.elements * result.elementBytes);
  if (result.elements <= 0 || !std::isfinite(bytes)) return std::nullopt;
  // Such kernels widen their values to fp32, and use no tensor cores.
  return OpCost{.flops = result.elements * family.flopsPerElement,
                .bytes = bytes,
                .format = NumberFormat::Fp32,
                .incidental = true};
}

}  // namespace opscope::pytorch
