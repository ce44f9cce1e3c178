#include "model/analysis/ops/launched_by_group.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <utility>

#include "model/base/cancellation.h"
#include "model/derive/lineage.h"

namespace opscope {
namespace {

// A path of groups that call each other. Each comes after its parent.
struct Path {
  uint32_t parent = 0;
  uint32_t group = 0;
  Ticks launched = 0;
  std::vector<uint32_t> children;
};

// A group that calls itself has its work only once.
void addOutermost(std::vector<Path>& paths, std::vector<Ticks>& byGroup) {
  for (auto id = static_cast<uint32_t>(paths.size() - 1); id > 0; --id) {
    Path& parent = paths[paths[id].parent];
    parent.launched = std::min(parent.launched + paths[id].launched, kMostTicks);
    parent.children.push_back(id);
  }
  std::vector<uint32_t> open(byGroup.size());
  for (uint32_t id = 0; id != 0 || !paths[0].children.empty();) {
    if (paths[id].children.empty()) {
      --open[paths[id].group];
      id = paths[id].parent;
      paths[id].children.pop_back();
      continue;
    }
    id = paths[id].children.back();
    const Path& path = paths[id];
    if (open[path.group]++ == 0) byGroup[path.group] = std::min(byGroup[path.group] + path.launched, kMostTicks);
  }
}

}  // namespace

std::vector<Ticks> launchedByGroup(const Profile& profile, const ScopedSlices& scoped, Grouper& grouper,
                                   bool onlyByTheCall) {
  std::vector<Path> paths(1);
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, uint32_t> known;
  const auto extend = [&](SliceId slice, uint32_t outer) {
    if (!scoped.contains(slice)) return outer;
    const uint32_t group = grouper.groupOf(slice);
    const auto [entry, isNew] = known.try_emplace({outer, group}, static_cast<uint32_t>(paths.size()));
    if (isNew) paths.push_back({.parent = outer, .group = group});
    return entry->second;
  };
  Lineage lineage(profile, Lineage::Route::ToWaiter, [&](const Call& call, uint32_t outer) {
    return extend(call.slice, outer == Lineage::kNone ? 0 : outer);
  });
  const TimeRange range = scoped.range();
  for (const Edge launch : profile.launches) {
    stopIfCancelled(launch.to);
    const Ticks time = profile.slices.start[launch.from];
    if (profile.opOf(launch.to).section != Section::DeviceOps || time < range.begin || time >= range.end) continue;
    const uint32_t path = onlyByTheCall ? extend(launch.from, 0) : lineage.of(launch.from);
    paths[path].launched = std::min(paths[path].launched + profile.slices.length[launch.to], kMostTicks);
  }
  std::vector<Ticks> byGroup(grouper.groups().size());
  addOutermost(paths, byGroup);
  return byGroup;
}

}  // namespace opscope
