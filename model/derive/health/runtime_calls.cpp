#include "model/derive/health/runtime_calls.h"

#include <algorithm>

#include "model/producers/calls.h"
#include "model/profile/intervals.h"

namespace opscope {
namespace {

// A capture may have begun before the recording, or end after it.
std::vector<TimeRange> capturesOf(const Profile& profile, std::span<const SliceId> marks,
                                  std::span<const CallRole> roles) {
  std::vector<TimeRange> captures;
  int open = 0;
  for (const SliceId mark : marks) {
    if (roles[profile.slices.op[mark]] == CallRole::BeginGraphCapture) {
      if (open++ == 0) captures.push_back({profile.slices.start[mark], profile.duration});
      continue;
    }
    if (captures.empty()) captures.push_back({0, 0});
    open = std::max(open - 1, 0);
    if (open == 0) captures.back().end = profile.slices.end(mark);
  }
  return captures;
}

}  // namespace

std::vector<bool> answeredCalls(const Profile& profile) {
  std::vector<bool> answered(profile.slices.size());
  for (const Edge launch : profile.launches) {
    answered[launch.from] = true;
    const SliceId parent = profile.slices.parent[launch.from];
    if (parent != kNoSlice && profile.opOf(parent).kind == OpKind::Runtime) answered[parent] = true;
  }
  return answered;
}

RuntimeCalls::RuntimeCalls(const Profile& profile) {
  using enum CallRole;
  const SliceColumns& slices = profile.slices;
  std::vector<CallRole> roles(profile.ops.size());
  std::ranges::transform(profile.ops, roles.begin(), callRoleOf);
  if (std::ranges::count(roles, None) == std::ssize(roles)) return;
  const std::vector<bool> answered = answeredCalls(profile);
  const auto isLaunch = [&](SliceId slice) {
    return slice != kNoSlice && (roles[slices.op[slice]] == KernelLaunch || roles[slices.op[slice]] == GraphLaunch);
  };
  std::vector<SliceId> captureMarks;
  for (SliceId slice = 0; slice < slices.size(); ++slice) {
    const CallRole role = roles[slices.op[slice]];
    if (role == None) continue;
    if (role != ProfilerOverhead) end = std::max(end, slices.end(slice));
    if (role == ProfilerOverhead) overheads.push_back(slice);
    if (role == DeviceSync) deviceSyncs.push_back(slice);
    if (role == DeviceSync || role == OtherSync) syncs.push_back(slice);
    if (role == BeginGraphCapture || role == EndGraphCapture) captureMarks.push_back(slice);
    if (!isLaunch(slice) || isLaunch(slices.parent[slice])) continue;
    ++launches;
    if (!answered[slice]) unanswered.push_back(slice);
  }
  for (std::vector<SliceId>* list : {&unanswered, &syncs, &deviceSyncs, &overheads, &captureMarks})
    std::ranges::stable_sort(*list, {}, [&](SliceId slice) { return slices.start[slice]; });
  graphCaptures = capturesOf(profile, captureMarks, roles);
  const IntervalUnion capturing(graphCaptures);
  launches -= static_cast<int64_t>(std::erase_if(unanswered, [&](SliceId call) {
    const auto ahead = capturing.from(slices.start[call]);
    return !ahead.empty() && ahead[0].begin <= slices.start[call];
  }));
}

}  // namespace opscope
