#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace opscope {

// What the text of an NVTX or ROCTx range says. PyTorch's emit_nvtx appends an operator's arguments to its name.
struct RangeText {
  std::string_view name;
  bool isOperator = false;           // Otherwise it is an annotation.
  std::optional<uint64_t> sequence;  // Autograd's number.
  bool isBackwardNode = false;
  std::string_view sizes;  // "[[64, 3], []]"
};

// A library that has a domain of its own writes no operators.
RangeText parseRange(std::string_view text, bool inDefaultDomain);

}  // namespace opscope
