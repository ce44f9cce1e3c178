#include "model/derive/generated_kernels.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "model/derive/lineage.h"

namespace opscope {

void describeGeneratedKernels(Profile& profile) {
  const auto isGenerated = [](const Op& op) { return !op.origin().kernelFile.empty(); };
  if (std::ranges::none_of(profile.ops, isGenerated)) return;
  Lineage operators(profile, Lineage::Route::Callers, [&](const Call& call, OpId outer) {
    return profile.ops[call.op].kind == OpKind::Operator ? call.op : outer;
  });
  absl::flat_hash_map<OpId, std::optional<OpId>> generators;  // Nothing where they differ.
  for (const Edge launch : profile.launches) {
    const OpId owner = operators.of(launch.to);
    if (owner == Lineage::kNone || !isGenerated(profile.ops[owner]) ||
        profile.opOf(launch.to).activity != Activity::Compute)
      continue;
    std::optional<OpId>& known = generators.try_emplace(profile.slices.op[launch.to], owner).first->second;
    if (known != owner) known.reset();
  }
  for (const auto& [kernel, generator] : generators) {
    if (!generator) continue;
    OpOrigin& origin = profile.ops[kernel].changeOrigin();
    const OpOrigin& told = profile.ops[*generator].origin();
    origin.kernelFile = told.kernelFile;
    origin.kernelKwargs = told.kernelKwargs;
    origin.kernelSchedule = told.kernelSchedule;
  }
}

}  // namespace opscope
