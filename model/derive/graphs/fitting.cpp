#include "model/derive/graphs/fitting.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace opscope {
namespace {

using Launch = CapturedGraph::Launch;

bool isNamed(const Launch& launch) { return launch.kind != WorkKind::Kernel || launch.kernel != 0; }

bool agree(const Launch& launch, ReplayedName work) {
  return launch.kind == work.kind &&
         (work.kind != WorkKind::Kernel || launch.kernel == 0 || launch.kernel == work.kernel);
}

std::optional<std::vector<CapturedId>> fitInOrder(std::span<const Launch> launches,
                                                  std::span<const ReplayedName> work) {
  std::vector<CapturedId> calls;
  auto next = launches.begin();
  for (const ReplayedName one : work) {
    next = std::find_if(next, launches.end(), [&](const Launch& launch) { return agree(launch, one); });
    if (next == launches.end()) return std::nullopt;
    calls.push_back(next++->call);
  }
  return calls;
}

// Streams overtake each other, so only the turns of one name are in order.
std::optional<std::vector<CapturedId>> fitByName(std::span<const Launch> launches, std::span<const ReplayedName> work) {
  const auto nameOf = [](const auto& one) {
    return std::pair(one.kind, one.kind == WorkKind::Kernel ? one.kernel : 0);
  };
  absl::flat_hash_map<std::pair<WorkKind, uint64_t>, std::vector<CapturedId>> waiting;  // The next one last.
  for (auto launch = launches.rbegin(); launch != launches.rend(); ++launch)
    waiting[nameOf(*launch)].push_back(launch->call);
  std::vector<CapturedId> calls;
  for (const ReplayedName one : work) {
    std::vector<CapturedId>& own = waiting[nameOf(one)];
    if (own.empty()) return std::nullopt;
    calls.push_back(own.back());
    own.pop_back();
  }
  return calls;
}

// Each kind of owner counts by itself.
enum class Aspect : uint8_t { Operator, Module, Source, Other };
constexpr std::array kAspects = {Aspect::Operator, Aspect::Module, Aspect::Source, Aspect::Other};

Aspect aspectOf(const Op& op) {
  if (op.kind == OpKind::Frame) return op.isModule() ? Aspect::Module : Aspect::Source;
  return op.kind == OpKind::Operator ? Aspect::Operator : Aspect::Other;
}

// Innermost first.
std::vector<CapturedId> callersOf(const Profile& profile, CapturedId call, Aspect aspect) {
  std::vector<CapturedId> callers;
  for (; call != kNotCaptured; call = profile.capturedCalls[call].parent) {
    const Op& op = profile.ops[profile.capturedCalls[call].op];
    // Plumbing differs between captures of one line: generated files, and the addresses in builtins' names.
    if (aspectOf(op) == aspect && !op.isLibraryFrame()) callers.push_back(call);
  }
  return callers;
}

}  // namespace

std::optional<std::vector<CapturedId>> fit(const CapturedGraph& graph, std::span<const ReplayedName> work,
                                           bool onOneStream) {
  constexpr size_t kCallsForEachLost = 100;  // Profilers lose a record now and then.
  const std::vector<Launch>& launches = graph.launches;
  if (work.size() > launches.size() || (launches.size() - work.size()) * kCallsForEachLost > launches.size())
    return std::nullopt;
  const bool whole = work.size() == launches.size();
  if (!(whole && onOneStream) && !std::ranges::all_of(launches, isNamed)) return std::nullopt;
  if (onOneStream) return fitInOrder(launches, work);
  return whole ? fitByName(launches, work) : std::nullopt;
}

CapturedId agreementOf(Profile& profile, std::span<const CapturedId> calls) {
  if (calls.size() == 1) return calls[0];
  std::vector<CapturedCall>& all = profile.capturedCalls;
  std::map<CapturedId, CapturedCall> agreed;  // Callers come first.
  for (const Aspect aspect : kAspects) {
    std::vector<CapturedId> own = callersOf(profile, calls[0], aspect);
    for (const CapturedId id : own) agreed[id] = all[id];
    size_t shared = own.size();
    for (const CapturedId call : calls.subspan(1)) {
      const std::vector<CapturedId> other = callersOf(profile, call, aspect);
      size_t depth = 0;
      for (; depth < std::min(shared, other.size()) &&
             profile.ops[all[own[depth]].op].name == profile.ops[all[other[depth]].op].name;
           ++depth) {
        CapturedCall& kept = agreed[own[depth]];
        if (kept.shape != all[other[depth]].shape) kept = {.op = kept.op, .recomputed = kept.recomputed};
      }
      shared = depth;
    }
    for (const CapturedId id : std::span(own).subspan(shared)) agreed.erase(id);
  }
  CapturedId inner = kNotCaptured;
  for (auto& [id, call] : agreed) {
    call.parent = std::exchange(inner, static_cast<CapturedId>(all.size()));
    call.forward = kNotCaptured;
    all.push_back(call);
  }
  return inner;
}

}  // namespace opscope
