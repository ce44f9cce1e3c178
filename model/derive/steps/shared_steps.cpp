#include "model/derive/steps/shared_steps.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>
#include <string>

namespace opscope {

std::vector<Step> sharedByProcesses(const Profile& profile, std::vector<Step> steps, StepSource source) {
  const auto beginOf = [](const Step& step) { return step.range.begin; };
  std::ranges::stable_sort(steps, {}, beginOf);
  std::map<GroupId, std::vector<Step>> processes;
  size_t most = 0;
  for (Step& step : steps) {
    std::vector<Step>& own = processes[profile.groupOf(step.slice)];
    own.push_back(std::move(step));
    most = std::max(most, own.size());
  }
  const bool byName = source == StepSource::Markers;
  std::vector<Step> shared;
  absl::flat_hash_map<std::pair<std::string, size_t>, size_t> known;
  for (auto& [process, own] : processes) {
    if (!byName && own.size() < most) continue;
    absl::flat_hash_map<std::string, size_t> seen;
    for (Step& step : own) {
      const std::string name = byName ? step.name : "";
      const auto [entry, isNew] = known.try_emplace({name, seen[name]++}, shared.size());
      if (isNew) {
        shared.push_back(std::move(step));
      } else {
        shared[entry->second].peers.push_back({process, step.range});
      }
    }
  }
  std::ranges::stable_sort(shared, {}, beginOf);
  return shared;
}

}  // namespace opscope
