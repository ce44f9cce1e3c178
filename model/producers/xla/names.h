#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/profile/op.h"

// What XLA's categories and TensorFlow's op names mean. The definitions are those of XProf's xla_op_utils.h.
namespace opscope::xla {

// For all opcodes but fusion and convolution, whose categories depend on more.
std::string categoryOfOpcode(const std::string& opcode);

// Whether it only starts, or waits for, work that goes on beside other ops.
bool isAsyncHalf(std::string_view categoryOrOpcode);
// The half that waits for the work.
bool isAsyncEnd(std::string_view categoryOrOpcode);
bool isFusion(std::string_view category);
// `hloText` is an instruction's name or its whole text; a rematerialised operand does not count.
bool isRematerialisation(std::string_view hloText, std::string_view frameworkOp);
bool mayHaveInnerOps(std::string_view category);
// The start, update or end of any other instruction, which lies in the computation that it calls.
bool isAsyncWrapper(std::string_view opcode);
// A GPU replays a command buffer as one graph, so all its kernels bear the name of that, or of the call that stands for
// it.
bool isCommandBuffer(std::string_view name, std::string_view opcode);
bool isOffDuty(std::string_view category);
bool isInfeedOrOutfeed(std::string_view category);
// The infeeds that wait for the host's input pipeline.
bool isHostOrSparseCoreInfeed(std::string_view category);
// Every collective, with its fusions and async halves; XProf's own test knows only all-reduce and all-to-all.
bool isCollective(std::string_view category);

EnumSet<Trait> traitsOf(std::string_view category, std::string_view hloText, std::string_view frameworkOp);

// Whether an event on a GPU's stream is a record of what CUPTI itself took.
bool isProfilerOverhead(std::string_view name);

struct FrameworkOp {
  std::string name;
  std::string type;
};

// From "scope/name:Type", "scope/name:" (JAX leaves the type out) or "Iterator::...".
std::optional<FrameworkOp> parseFrameworkOp(std::string_view text);

// The name of an instruction's framework op; XLA's own parameter and result ops have a name but no type.
std::string frameworkOpFullName(std::string_view type, std::string_view name);

std::string programLabel(std::string_view module, uint64_t id);

// By the marks that JAX and TensorFlow put into a framework op's path.
Pass passOf(std::string_view path, std::string_view type);

}  // namespace opscope::xla
