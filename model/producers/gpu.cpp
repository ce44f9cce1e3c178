#include "model/producers/gpu.h"

#include <re2/re2.h>

#include <string>

#include "model/producers/classes.h"
#include "model/text/strings.h"

namespace opscope::gpu {
namespace {

void makeWork(Op& op, Activity activity) {
  op.activity = activity;
  op.side = Side::Device;
  op.section = Section::DeviceOps;
  op.kind = OpKind::Kernel;
  op.leaf = true;
}

}  // namespace

void describeKernel(Op& op) {
  // A compiler may know a library's collective only as the fusion or the call that holds it.
  const bool ofLibrary = containsIgnoringCase(op.label(), "ccl");
  if (op.opClass == OpClass::Other || ofLibrary) {
    const OpClass byName = classifyFirstKnown({op.label(), op.type});
    if (op.opClass == OpClass::Other || byName == OpClass::Comm) op.opClass = byName;
  }
  makeWork(op, Activity::Compute);
  followClass(op);
}

void describeCopy(Op& op) {
  if (op.opClass == OpClass::Other) op.opClass = OpClass::Copy;
  makeWork(op, Activity::Copy);
}

void describeSpan(Op& op, OpKind kind) {
  op.opClass = OpClass::Other;
  op.side = Side::Device;
  op.section = Section::DeviceSpans;
  op.kind = kind;
}

void describeRuntimeCall(Op& op) {
  op.kind = OpKind::Runtime;
  op.traits.insertIf(isSynchronisation(op.name), Trait::Sync);
}

bool isWholeGraph(const Op& op) { return op.category == "gpu_graph"; }

bool isRuntimeCopy(std::string_view name) {
  if (contains(name, "<")) return false;  // A template's arguments may hold any word.
  return classifyName(name) == OpClass::Copy && (containsIgnoringCase(name, "mem") || contains(name, "rocclr"));
}

bool isCopyCommand(std::string_view name) {
  static const RE2 kCommand(
      "(Memcpy|Copy)(Host|Device|Array|Peer|Unknown|[HDAP]to[HDAP]|Buffer|Image)[A-Za-z]*|Mem(cpy|set)|FillBuffer|"
      "hipMem(cpy|set)[A-Za-z0-9]*");
  return RE2::FullMatch(std::string(name), kCommand);
}

bool computesInTf32(std::string_view kernel) {
  // CUTLASS names only the tensor cores' instruction.
  return contains(kernel, "tf32") || contains(kernel, "tensorop_s1688");
}

bool isSynchronisation(std::string_view call) {
  static const RE2 kOtherMakers(
      "ze[A-Za-z]*(Host|Queue)Synchronize|(ur|pi)(Events?Wait|QueueFinish)|"  // Intel's Level Zero and Unified Runtime
      "(AscendCL@)?aclrt(Synchronize[A-Za-z]*|Memcpy)|Runtime@(Stream|Event|Device)Synchronize|"  // Ascend
      "synchronize(Stream|Event|Device)?");                                                       // MTIA
  if (RE2::FullMatch(std::string(call), kOtherMakers)) return true;
  if (!call.starts_with("cu") && !call.starts_with("hip")) return contains(call, "BlockHostUntilDone");
  return contains(call, "Synchronize") || (contains(call, "Memcpy") && !contains(call, "Async"));
}

}  // namespace opscope::gpu
