#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/profile/op.h"

// How profilers say in Chrome JSON what kind of thing an event is.
namespace opscope::chrome {

// `type` is the op type among the event's arguments, if it has one.
Op describeOp(std::string name, std::string category, std::string type, bool hasStepNumber);

// A name and category is another op in each of these forms than as a plain slice.
enum class Form : uint8_t { Instant, Async, Unfinished };
Op inForm(const Op& plain, Form form);

// Ops that agree in this are one row in tables.
std::string identityOf(const Op& op);

// "model/block" from Proton's ["ROOT", "model", "block", "kernel"].
std::string scopeOfCallStack(std::string_view list);

// Whether a flow leads from a launch to its work.
enum class LaunchFlow : uint8_t {
  None,
  Plain,
  Kineto,       // It only repeats the correlation ids, where the file has those.
  FromRuntime,  // Ascend's. The work may have another one too, from the operator.
};
LaunchFlow launchFlowOf(std::string_view category, std::string_view name);

// JAX and TensorFlow have no categories, and tell a device's work only by the process and thread that it is on.
bool isXlaDeviceProcess(std::string_view processName);
Op movedToXlaDevice(Op op, std::string_view threadName);

// The made-up processes on which Kineto notes when it was recording.
bool isProfilerProcess(std::string_view pid);

// "float[4,16], long int[4]" from PyTorch's `Input Dims` and `Input type`, or from ONNX Runtime's `input_type_shape`.
std::string describeShapes(std::string_view dimensions, std::string_view elementTypes);

// An instant that Kineto stamps when it has finished processing, which can be many seconds after the last op.
inline bool isBookkeeping(std::string_view name) { return name == "Record Window End"; }

}  // namespace opscope::chrome
