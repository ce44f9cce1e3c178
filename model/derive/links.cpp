#include "model/derive/links.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/base/cancellation.h"
#include "model/base/parallel.h"
#include "model/derive/backlog.h"

namespace opscope {
namespace {

using Role = Link::Role;

// From calls to the links of role `target` whose keys fall to one of several shares, in order of those.
std::vector<Edge> callsInShare(const Profile& profile, Role target, size_t share, size_t shares) {
  // Ids often come in even strides, so they are mixed first.
  const auto isOwn = [&](const Link& link) {
    return (((link.key * 0x9E3779B97F4A7C15) >> 32) * shares) >> 32 == share;
  };
  size_t launched = 0;
  for (const Track& track : profile.tracks)
    launched +=
        std::ranges::count_if(track.launchLinks, [&](const Link& link) { return link.role == target && isOwn(link); });
  if (launched == 0) return {};
  absl::flat_hash_map<uint64_t, SliceId> calls(launched);
  const auto forEachLink = [&](Role role, auto visit) {
    constexpr ptrdiff_t kLinksAhead = 24;  // A large trace's table is far larger than the cache.
    for (const Track& track : profile.tracks) {
      for (const Link& link : track.launchLinks) {
        if (link.role != role) continue;
        stopIfCancelled(link.slice);
        if (track.launchLinks.end() - &link > kLinksAhead && isOwn((&link)[kLinksAhead]))
          calls.prefetch((&link)[kLinksAhead].key);
        if (isOwn(link)) visit(link);
      }
    }
  };
  forEachLink(Role::Launch, [&](const Link& link) { calls.try_emplace(link.key, link.slice); });
  std::vector<Edge> edges;
  reserveLarge(edges, launched);
  forEachLink(target, [&](const Link& link) {
    const auto call = calls.find(link.key);
    // From host to device only, so that following callers always comes to an end.
    if (call != calls.end() && profile.opOf(call->second).side == Side::Host)
      edges.push_back({call->second, link.slice});
  });
  std::ranges::stable_sort(edges, {}, &Edge::to);
  return edges;
}

Edges launchesOf(const Profile& profile) {
  constexpr size_t kMostShares = 4;  // Each reads all links.
  std::vector<std::vector<Edge>> shares(std::min(workerCount(), kMostShares));
  parallelFor(shares.size(),
              [&](size_t share) { shares[share] = callsInShare(profile, Role::Launched, share, shares.size()); });
  std::vector<Edge> edges;
  for (std::vector<Edge>& share : shares) {
    std::vector<Edge> merged(edges.size() + share.size());
    std::ranges::merge(edges, std::exchange(share, {}), merged.begin(), {}, &Edge::to, &Edge::to);
    edges = std::move(merged);
  }
  return Edges(std::move(edges));
}

// Producers use an id again once its flow is over. So in time order, each link joins the senders just before it.
void joinFlow(const Profile& profile, std::span<Link> links, std::vector<Edge>& edges) {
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
        if (sender.slice != links[at].slice) edges.push_back({sender.slice, links[at].slice});
      }
      firstSender = pastSenders - std::min(pastSenders - firstSender, kMostSharedSenders);
    }
    if (links[at].role == Role::In) continue;
    if (receives || pastSenders != at) firstSender = at;
    pastSenders = at + 1;
  }
}

Edges flowsOf(const Profile& profile) {
  // A share of the keys at a time, so that there is never a second copy of all links.
  constexpr uint64_t kShares = 16;
  std::vector<Edge> edges;
  std::vector<Link> links;
  for (uint64_t share = 0; share < kShares; ++share) {
    stopIfCancelled();
    links.clear();
    for (const Track& track : profile.tracks) {
      std::ranges::copy_if(track.flowLinks, std::back_inserter(links),
                           [&](const Link& link) { return link.key % kShares == share; });
    }
    std::ranges::sort(links, {}, &Link::key);
    for (auto first = links.begin(); first != links.end();) {
      const auto past = std::find_if(first, links.end(), [&](const Link& link) { return link.key != first->key; });
      joinFlow(profile, {first, past}, edges);
      first = past;
    }
  }
  return Edges(std::move(edges));
}

}  // namespace

void resolveLinks(Profile& profile) {
  inParallel({[&] { profile.launches = launchesOf(profile); }, [&] { profile.flows = flowsOf(profile); }});
  if (!profile.streamWaits.empty()) profile.awaits = Edges(callsInShare(profile, Role::Awaits, 0, 1));
  findBacklog(profile);
  for (Track& track : profile.tracks) track.launchLinks = {};
}

}  // namespace opscope
