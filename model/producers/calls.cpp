#include "model/producers/calls.h"

#include <re2/re2.h>

#include "model/producers/xla/names.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// Kineto also lists as overhead what a program pays without a profiler, such as loading kernels lazily.
bool isProfilerOverhead(const Op& op) {
  static const RE2 kAnywhere("(?i)^(activity[ _]buffer[ _]request|(cupti[ _])?buffer[ _]flush|cupti[ _]overhead)$");
  static const RE2 kAsOverhead("(?i)^(cupti[ _])?(instrumentation|resource)$");
  return RE2::PartialMatch(op.name, kAnywhere) ||
         (op.category == "overhead" && RE2::PartialMatch(op.name, kAsOverhead));
}

}  // namespace

bool isGraphLaunch(const Op& op) {
  return (op.name.starts_with("cu") || op.name.starts_with("hip")) && contains(op.name, "GraphLaunch");
}

CallRole callRoleOf(const Op& op) {
  static const RE2 kLaunch("^(cu|hip|ur|ze)\\w*(Launch(Cooperative)?Kernel|KernelLaunch)|^cudaLaunch$");
  static const RE2 kOfRuntime("^(cu|hip)");
  if (op.kind != OpKind::Runtime && op.kind != OpKind::Span) return CallRole::None;
  if (isProfilerOverhead(op)) return CallRole::ProfilerOverhead;
  if (op.side != Side::Host) return CallRole::None;
  if (op.traits.contains(Trait::Sync)) {
    const bool whole = contains(op.name, "DeviceSynchronize") || contains(op.name, "CtxSynchronize");
    return whole ? CallRole::DeviceSync : CallRole::OtherSync;
  }
  if (RE2::PartialMatch(op.name, kLaunch)) return CallRole::KernelLaunch;
  if (!RE2::PartialMatch(op.name, kOfRuntime)) return CallRole::None;
  if (isGraphLaunch(op)) return CallRole::GraphLaunch;
  if (contains(op.name, "StreamBeginCapture")) return CallRole::BeginGraphCapture;
  return contains(op.name, "StreamEndCapture") ? CallRole::EndGraphCapture : CallRole::None;
}

std::optional<WorkKind> workKindOfCall(const Op& call) {
  static const RE2 kLaunch("Launch.*Kernel");
  if (call.kind != OpKind::Runtime) return std::nullopt;
  if (contains(call.name, "Memcpy")) return WorkKind::Copy;
  if (contains(call.name, "Memset")) return WorkKind::Fill;
  return RE2::PartialMatch(call.name, kLaunch) ? std::optional(WorkKind::Kernel) : std::nullopt;
}

WorkKind workKindOf(const Op& work) {
  static const RE2 kCopy("^Memcpy|^memcpy\\d|copyBuffer");
  static const RE2 kFill("^Memset|^memset\\d|fillBuffer");
  if (RE2::PartialMatch(work.label(), kCopy)) return WorkKind::Copy;
  return RE2::PartialMatch(work.label(), kFill) ? WorkKind::Fill : WorkKind::Kernel;
}

HostDelay hostDelayOf(const Op& op) {
  static const RE2 kWaits(
      R"((?i)(^|[^a-z])(a?wait|sleep|barrier|acquire|poll|recv)|(?-i:Wait|Await|BlockUntil)|block_until|synchroni[sz]|queue\.py|threading\.py|selectors\.py)");
  static const RE2 kMemory(
      "^(cu|cuda|hip)(Host)?(Malloc|Free|MemAlloc|MemFree|MemCreate|MemMap|MemUnmap|Alloc|Register)");
  static const RE2 kCompiles(
      "(?i)(^|[^a-z])(compile|compilation|autotun\\w*)($|[^a-z ]| "
      "\\()|dynamo_timed|ModuleLoad|LibraryLoad|(Function|Module) Loading");
  static const RE2 kCollects("(?i)^python gc$|gc\\.collect|garbage.?collect");
  if (op.traits.contains(Trait::Sync) || op.opClass == OpClass::Comm || op.kind == OpKind::Wait)
    return HostDelay::Waits;
  if (RE2::PartialMatch(op.name, kMemory)) return HostDelay::ManagesMemory;
  if (RE2::PartialMatch(op.name, kCompiles)) return HostDelay::Compiles;
  if (RE2::PartialMatch(op.name, kCollects)) return HostDelay::CollectsGarbage;
  return RE2::PartialMatch(op.name, kWaits) ? HostDelay::Waits : HostDelay::Unknown;
}

CopyKind copyKindOf(const Op& op) {
  static const RE2 kToDevice("(?i)h(to|2)d|host.?to.?device|m2d");
  static const RE2 kToHost("(?i)d(to|2)h|device.?to.?host|d2m");
  static const RE2 kIndexed("(?i)gather|scatter|embed|index|indices|cache|sample");
  // A kernel's arguments name types such as IndexType.
  const std::string name = qualifiedName(op.label()) + ' ' + op.type;
  if (op.activity == Activity::Copy && RE2::PartialMatch(op.label(), kToDevice)) return CopyKind::ToDevice;
  if (op.activity == Activity::Copy && RE2::PartialMatch(op.label(), kToHost)) return CopyKind::ToHost;
  if (op.name.starts_with("copy-done") || xla::isAsyncEnd(op.category)) return CopyKind::Awaited;
  return RE2::PartialMatch(name, kIndexed) ? CopyKind::Indexed : CopyKind::OnDevice;
}

bool usesPageableMemory(const Op& copy) { return contains(copy.label(), "Pageable"); }

}  // namespace opscope
