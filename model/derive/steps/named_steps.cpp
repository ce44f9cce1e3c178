#include "model/derive/steps/named_steps.h"

#include <re2/re2.h>

#include <algorithm>
#include <limits>
#include <map>
#include <span>

#include "model/base/cancellation.h"
#include "model/derive/steps/start_order.h"
#include "model/producers/serving.h"

namespace opscope {
namespace {

// The calls of the wanted ops that start inside no other in their process: for each process that has any, in time
// order.
std::vector<std::vector<SliceId>> outermostCalls(const Profile& profile, const std::vector<uint8_t>& wanted) {
  if (std::ranges::count(wanted, 1) == 0) return {};
  const SliceColumns& slices = profile.slices;
  std::map<GroupId, std::vector<SliceId>> processes;
  for (const Track& track : profile.tracks) {
    for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
      stopIfCancelled(slice);
      if (wanted[slices.op[slice]] != 0) processes[track.group].push_back(slice);
    }
  }
  std::vector<std::vector<SliceId>> outermost;
  for (auto& [process, calls] : processes) {
    std::ranges::stable_sort(calls, {},
                             [&](SliceId call) { return std::pair(slices.start[call], -slices.length[call]); });
    std::vector<SliceId>& kept = outermost.emplace_back();
    for (const SliceId call : calls) {
      if (kept.empty() || slices.start[call] >= std::max(slices.end(kept.back()), slices.start[kept.back()] + 1))
        kept.push_back(call);
    }
  }
  return outermost;
}

// No next call tells where the last step ends. In each row of its thread, it takes as many slices as an earlier step
// had, which leaves out what follows the loop. A lone annotation is a step by itself, and a lone op starts one.
Ticks endOfLast(const Profile& profile, std::span<const SliceId> calls) {
  const SliceColumns& slices = profile.slices;
  const SliceId last = calls.back();
  Ticks end = slices.end(last);
  if (calls.size() == 1 && profile.opOf(last).kind != OpKind::Operator && profile.opOf(last).kind != OpKind::Kernel)
    return end;
  for (const SliceRange row : profile.tracks[profile.trackOf(last)].rows) {
    size_t most = calls.size() == 1 ? row.size() : 0;
    for (size_t at = 1; at < calls.size(); ++at)
      most = std::max(most, startingIn(slices, row, {slices.start[calls[at - 1]], slices.start[calls[at]]}).size());
    const SliceRange rest = startingIn(slices, row, {slices.start[last], std::numeric_limits<Ticks>::max()});
    if (const size_t count = std::min(most, rest.size()); count > 0)
      end = std::max(end, slices.end(rest.begin + static_cast<SliceId>(count) - 1));
  }
  return end;
}

}  // namespace

FoundSteps stepsOfAnnotations(const Profile& profile) {
  std::vector<uint8_t> wanted(profile.ops.size());
  std::ranges::transform(profile.ops, wanted.begin(), [](const Op& op) { return batchOfAnnotation(op).has_value(); });
  FoundSteps found;
  for (const std::vector<SliceId>& calls : outermostCalls(profile, wanted)) {
    for (const SliceId call : calls) {
      const Op& op = profile.opOf(call);
      found.steps.push_back(
          {.name = op.name, .range = profile.slices.range(call), .slice = call, .batch = *batchOfAnnotation(op)});
    }
  }
  return found;
}

FoundSteps stepsStartingAt(const Profile& profile, const std::string& pattern) {
  const RE2 expression(pattern, RE2::Quiet);
  FoundSteps found;
  for (const Side side : {Side::Host, Side::Device}) {
    std::vector<uint8_t> wanted(profile.ops.size());
    std::ranges::transform(profile.ops, wanted.begin(),
                           [&](const Op& op) { return op.side == side && RE2::PartialMatch(op.name, expression); });
    for (const std::vector<SliceId>& calls : outermostCalls(profile, wanted)) {
      if (found.steps.empty()) found.anchor = profile.opOf(calls[0]).name;
      for (size_t at = 0; at < calls.size(); ++at) {
        const Ticks end = at + 1 < calls.size() ? profile.slices.start[calls[at + 1]] : endOfLast(profile, calls);
        found.steps.push_back({.name = "Step", .range = {profile.slices.start[calls[at]], end}, .slice = calls[at]});
      }
    }
    if (!found.steps.empty()) break;
  }
  return found;
}

}  // namespace opscope
