#include "model/derive/classes.h"

#include <absl/container/flat_hash_map.h>

#include "model/derive/owners.h"

namespace opscope {

void classifyByLauncher(Profile& profile) {
  absl::flat_hash_map<OpId, OpClass> verdicts;
  LaunchingOperators operators(profile);
  for (const Edge launch : profile.launches) {
    const Op& work = profile.opOf(launch.to);
    if (work.opClass != OpClass::Other || work.kind != OpKind::Kernel) continue;
    const SliceId slice = operators.of(launch);
    if (slice == kNoSlice) continue;
    const OpClass launcher = profile.opOf(slice).opClass;
    const auto [verdict, isNew] = verdicts.try_emplace(profile.slices.op[launch.to], launcher);
    if (verdict->second != launcher) verdict->second = OpClass::Other;
  }
  for (const auto& [op, opClass] : verdicts) profile.ops[op].opClass = opClass;
}

}  // namespace opscope
