#include "model/producers/ascend.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>

#include "model/producers/classes.h"
#include "model/producers/gpu.h"
#include "model/text/strings.h"

namespace opscope::ascend {
namespace {

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return containsIgnoringCase(text, part); });
}

bool carriesCollective(std::string_view name) {
  return name.starts_with("hcom_") || name.starts_with("Hccl") || name == "AivKernel" || name.ends_with("AicpuKernel");
}

// The steps of a collective, unlike a program's own copies, are named by their bare engine.
bool isTransferOfCollective(std::string_view name) { return name == "SDMA" || name == "RDMA"; }

// "aclnnMm_TransData_TransData" is the call, the step within it, and the op type, which alone says what it does.
void describeOperator(Op& op) {
  if (op.name.starts_with("aclnn") && contains(op.name, "_")) op.type = afterLast(op.name, "_");
  const bool movesData = contains(op.name, "TransData") || op.name.ends_with("_MemSet");
  op.opClass = movesData ? OpClass::Copy : classifyName(op.type);
  gpu::describeKernel(op);
}

}  // namespace

bool isRuntimeCall(const Op& op) {
  if (op.category == "cpu_op") return op.name.starts_with("aclnn");
  if (op.category == "enqueue" || op.category == "dequeue") return containsIgnoringCase(op.name, op.category);
  return op.category.empty() && std::ranges::any_of(std::array{"AscendCL@", "Runtime@", "Node@", "Model@"},
                                                    [&](const char* layer) { return op.name.starts_with(layer); });
}

void describeTask(Op& op, std::string_view taskType, bool listedApart) {
  if (carriesCollective(op.name)) return listedApart ? gpu::describeSpan(op, OpKind::Span) : describeCollective(op);
  if (listedApart && isTransferOfCollective(op.name)) return gpu::describeSpan(op, OpKind::Span);
  // A task that belongs to no operator is named by its type, in capitals; some versions call every type "Other".
  const bool namedByType = std::ranges::none_of(op.name, isLower) && contains(op.name, "_");
  const std::string type = std::string(taskType) + ' ' + (namedByType ? op.name : "");
  if (containsAny(type, {"WAIT"})) return gpu::describeSpan(op, OpKind::Wait);
  if (containsAny(type, {"MEMCPY", "DMA"})) return gpu::describeCopy(op);
  if (containsAny(type, {"EVENT", "NOTIFY", "RECORD", "PROFIL", "MODEL_", "STREAM_", "LABEL_", "PLACE_HOLDER", "VALUE",
                         "MAINTENANCE", "CALLBACK"}) ||
      op.name == "NOP") {
    return gpu::describeSpan(op, OpKind::Span);
  }
  describeOperator(op);
}

void describeCollective(Op& op) {
  op.opClass = OpClass::Comm;
  op.type = op.name.substr(0, op.name.find("__"));
  gpu::describeKernel(op);
}

std::optional<std::string_view> groupOfCollective(std::string_view name) {
  const std::string_view numbers = afterLast(name, "__");
  if (numbers == name || numbers.empty() || !isDigit(numbers[0])) return std::nullopt;
  return numbers.substr(0, numbers.find('_'));
}

}  // namespace opscope::ascend
