#include "model/producers/xla/arithmetic.h"

#include <algorithm>
#include <vector>

#include "model/text/strings.h"

namespace opscope::xla {

ProductKind productKindOf(std::string_view opcode, std::string_view target) {
  if (opcode == "dot" || target == "__cublas$gemm" || target.starts_with("__cublas$lt$matmul")) return ProductKind::Dot;
  if (opcode == "convolution" || target == "__cudnn$convForward" || target == "__cudnn$convBiasActivationForward")
    return ProductKind::Convolution;
  if (target == "__cudnn$convBackwardInput") return ProductKind::InputGradient;
  return target == "__cudnn$convBackwardFilter" ? ProductKind::FilterGradient : ProductKind::None;
}

bool computes(std::string_view opcode) {
  static const std::vector<std::string_view> kMoves = split(
      "parameter constant tuple get-tuple-element bitcast broadcast reshape transpose copy concatenate pad reverse "
      "iota convert",
      ' ');
  return std::ranges::count(kMoves, opcode) == 0;
}

bool touchesOnlyPart(std::string_view opcode) {
  return opcode.ends_with("slice") || opcode == "gather" || opcode == "scatter" || opcode == "custom-call";
}

}  // namespace opscope::xla
