#include "model/derive/links.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/base/cancellation.h"
#include "model/base/parallel.h"
#include "model/base/sorting.h"
#include "model/derive/backlog.h"

namespace opscope {
namespace {

using Role = Link::Role;

Edges joined(std::vector<Column<Edge>> parts) {
  size_t count = 0;
  for (const Column<Edge>& part : parts) count += part.size();
  std::vector<Edge> edges;
  reserveLarge(edges, count);
  for (const Column<Edge>& part : std::exchange(parts, {})) edges.insert(edges.end(), part.begin(), part.end());
  return Edges(std::move(edges));
}

// From calls to the links of role `target`. Ids mostly count up along a track, so sorting and searching are nearly
// free.
Edges callsOf(const Profile& profile, Role target) {
  Column<Link> calls;
  for (const Track& track : profile.tracks) {
    for (const Link& link : track.launchLinks) {
      if (link.role == Role::Launch) calls.append(link);
    }
  }
  sortRuns(calls, {}, &Link::key);
  std::vector<Column<Edge>> byTrack(profile.tracks.size());
  parallelFor(profile.tracks.size(), [&](size_t track) {
    const Link* call = calls.begin();
    for (const Link& link : profile.tracks[track].launchLinks) {
      if (link.role != target) continue;
      stopIfCancelled(link.slice);
      call = lowerBoundNear(calls, call, link.key, &Link::key);
      // From host to device only, so that following callers always comes to an end.
      if (call != calls.end() && call->key == link.key && profile.opOf(call->slice).side == Side::Host)
        byTrack[track].append({call->slice, link.slice});
    }
  });
  calls = {};
  return joined(std::move(byTrack));
}

// Producers use an id again once its flow is over. So in time order, each link joins the senders just before it.
void joinFlow(const Profile& profile, std::span<Link> links, Column<Edge>& edges) {
  // The first receiver hears from all senders, and later ones from this many, or a crowd of both would cost its square.
  constexpr size_t kMostSharedSenders = 16;
  // With one start, the order is known even if the two ends' clocks disagree.
  const bool oneStart = std::ranges::count(links, Role::Out, &Link::role) == 1;
  std::ranges::sort(links, {}, [&](const Link& link) {
    return std::tuple(oneStart && link.role != Role::Out, profile.slices.start[link.slice], link.role, link.slice);
  });
  size_t firstSender = 0;
  size_t pastSenders = 0;
  for (size_t at = 0; at < links.size(); ++at) {
    const bool receives = links[at].role != Role::Out;
    if (receives) {
      for (const Link& sender : links.subspan(firstSender, pastSenders - firstSender)) {
        if (sender.slice != links[at].slice) edges.append({sender.slice, links[at].slice});
      }
      firstSender = pastSenders - std::min(pastSenders - firstSender, kMostSharedSenders);
    }
    if (links[at].role == Role::In) continue;
    if (receives || pastSenders != at) firstSender = at;
    pastSenders = at + 1;
  }
}

Edges flowsOf(const Profile& profile) {
  // In shares of the keys, so that a few cores need no second copy of all links.
  constexpr uint64_t kShares = 16;
  if (std::ranges::all_of(profile.tracks, [](const Track& track) { return track.flowLinks.empty(); })) return {};
  std::vector<Column<Edge>> byShare(kShares);
  parallelFor(kShares, [&](size_t share) {
    std::vector<Link> links;
    for (const Track& track : profile.tracks) {
      std::ranges::copy_if(track.flowLinks, std::back_inserter(links),
                           [&](const Link& link) { return link.key % kShares == share; });
    }
    sortRuns(links, {}, &Link::key);
    for (auto first = links.begin(); first != links.end();) {
      const auto past = std::find_if(first, links.end(), [&](const Link& link) { return link.key != first->key; });
      joinFlow(profile, {first, past}, byShare[share]);
      first = past;
    }
  });
  return joined(std::move(byShare));
}

}  // namespace

void resolveLinks(Profile& profile) {
  profile.launches = callsOf(profile, Role::Launched);
  profile.flows = flowsOf(profile);
  if (!profile.streamWaits.empty()) profile.awaits = callsOf(profile, Role::Awaits);
  findBacklog(profile);
  for (Track& track : profile.tracks) track.launchLinks = {};
}

}  // namespace opscope
