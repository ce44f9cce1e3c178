#include "model/producers/devices.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "model/text/strings.h"

namespace opscope {

DeviceKind deviceKindOfName(std::string_view name) {
  using enum DeviceKind;
  constexpr auto kStarts = std::to_array<std::pair<std::string_view, DeviceKind>>({
      {"nvidia", Cuda},
      {"tesla", Cuda},
      {"geforce", Cuda},
      {"quadro", Cuda},
      {"cuda", Cuda},
      {"tensorrt", Cuda},
      {"amd", Rocm},
      {"radeon", Rocm},
      {"rocm", Rocm},
      {"hip", Rocm},
      {"migraphx", Rocm},
      {"intel", Xpu},
      {"xpu", Xpu},
      {"tpu", Tpu},
      {"npu", Npu},
      {"ascend", Npu},
      {"mtia", Mtia},
      {"webgpu", WebGpu},
  });
  const std::string lower = lowered(name);
  const auto found = std::ranges::find_if(kStarts, [&](const auto& one) { return lower.starts_with(one.first); });
  return found == kStarts.end() ? Unknown : found->second;
}

DeviceKind deviceKindOfCall(const Op& op) {
  if (op.kind != OpKind::Runtime) return DeviceKind::Unknown;
  const auto hasPrefix = [&](std::string_view prefix) {
    return op.name.size() > prefix.size() && op.name.starts_with(prefix) && isUpper(op.name[prefix.size()]);
  };
  // By name first, since Kineto files AMD's calls under cuda_runtime.
  if (hasPrefix("hip")) return DeviceKind::Rocm;
  if (hasPrefix("cuda") || hasPrefix("cu")) return DeviceKind::Cuda;
  if (op.category.starts_with("xpu_")) return DeviceKind::Xpu;
  return op.category.starts_with("mtia_") ? DeviceKind::Mtia : DeviceKind::Unknown;
}

std::string_view nounOf(DeviceKind kind) {
  switch (kind) {
    case DeviceKind::Tpu:
      return "TPU";
    case DeviceKind::Npu:
      return "NPU";
    case DeviceKind::Mtia:
      return "MTIA";
    default:
      return "GPU";
  }
}

}  // namespace opscope
