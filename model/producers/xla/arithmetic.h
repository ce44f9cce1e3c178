#pragma once

#include <cstdint>
#include <string_view>

namespace opscope::xla {

// What an instruction's opcode says of its cost.

enum class ProductKind : uint8_t { None, Dot, Convolution, InputGradient, FilterGradient };
// `target` is that of a custom call.
ProductKind productKindOf(std::string_view opcode, std::string_view target);

// Whether it does arithmetic, and does not merely name or move values.
bool computes(std::string_view opcode);

// Whether the shapes of its operands overstate what it reads or writes.
bool touchesOnlyPart(std::string_view opcode);

}  // namespace opscope::xla
