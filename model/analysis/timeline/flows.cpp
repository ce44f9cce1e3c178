#include "model/analysis/timeline/flows.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace opscope {
namespace {

using Role = Link::Role;

// Producers use an id again once its flow is over. So in time order, each link joins the senders just before it.
void joinLinks(const Profile& profile, std::vector<Link>& links, SliceId slice, std::vector<Flow>& flows) {
  // With one start, the order is known even if the two ends' clocks disagree.
  const bool oneStart = std::ranges::count(links, Role::Out, &Link::role) == 1;
  std::ranges::stable_sort(links, {}, [&](const Link& link) {
    return std::tuple(oneStart && link.role != Role::Out, profile.slices.start[link.slice], link.role);
  });
  std::vector<SliceId> senders;
  bool received = false;
  for (const Link& link : links) {
    if (link.role != Role::Out) {
      for (const SliceId sender : senders) {
        if (sender != link.slice && (sender == slice || link.slice == slice)) flows.push_back({sender, link.slice});
      }
      received = true;
    }
    if (link.role == Role::In) continue;
    if (std::exchange(received, false)) senders.clear();
    senders.push_back(link.slice);
  }
}

bool isInside(const Profile& profile, SliceId inner, SliceId outer) {
  while (inner != kNoSlice && inner != outer) inner = profile.slices.parent[inner];
  return inner == outer;
}

}  // namespace

std::vector<Flow> flowsOf(const Profile& profile, SliceId slice) {
  std::vector<Flow> flows;
  const bool isOperator = profile.opOf(slice).kind == OpKind::Operator;
  const TimeRange range = profile.slices.range(slice);
  for (const Launch& launch : profile.launches) {
    const Ticks start = profile.slices.start[launch.call];
    const bool inside =
        isOperator && start >= range.begin && start <= range.end && isInside(profile, launch.call, slice);
    if (inside || launch.call == slice || launch.work == slice) flows.push_back({launch.call, launch.work});
  }

  absl::flat_hash_map<uint64_t, std::vector<Link>> byKey;
  for (const Link& link : profile.tracks[profile.trackOf(slice)].flowLinks) {
    if (link.slice == slice) byKey.try_emplace(link.key);
  }
  for (const Track& track : profile.tracks) {
    if (byKey.empty()) break;
    for (const Link& link : track.flowLinks) {
      if (const auto wanted = byKey.find(link.key); wanted != byKey.end()) wanted->second.push_back(link);
    }
  }
  for (auto& [key, links] : byKey) joinLinks(profile, links, slice, flows);

  std::ranges::sort(flows, {}, [&](const Flow& flow) { return std::pair(profile.slices.start[flow.to], flow); });
  flows.erase(std::unique(flows.begin(), flows.end()), flows.end());
  return flows;
}

}  // namespace opscope
