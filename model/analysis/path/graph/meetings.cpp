#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/analysis/device/collectives.h"
#include "model/analysis/path/graph/draft.h"
#include "model/analysis/steps/step_summary.h"

namespace opscope::path {
namespace {

// One rank's call of a collective.
struct Member {
  SliceId slice = kNoSlice;
  NodeId start = 0;
  NodeId end = 0;
};

struct Meeting {
  std::vector<Member> members;
  int64_t ranks = 0;  // That take part, where the calls say so.
};

std::vector<Member> membersInTimeOrder(const Draft& draft) {
  std::vector<Member> members;
  for (const SliceId slice : draft.collectives) {
    if (const WorkId work = draft.workOf(slice); work != kNoWork)
      members.push_back({slice, startOf(work), endOf(work)});
  }
  for (const HostCall& call : draft.calls) {
    if (call.end != call.start && draft.graph.nodes[call.end].kind == PathKind::Comm)
      members.push_back({call.slice, call.start, call.end});
  }
  std::ranges::stable_sort(members, {}, [&](const Member& one) { return draft.timeOf(one.start); });
  return members;
}

// As ranks are matched: by channel and sequence number, or without that by order within the step.
std::vector<Meeting> meetingsOf(const Draft& draft) {
  using Place = std::tuple<size_t, int32_t, int64_t>;
  const Profile& profile = draft.profile;
  CollectiveCalls calls(profile);
  StepFinder finder(profile);
  std::map<std::pair<CollectiveKind, std::string>, size_t> channels;
  absl::flat_hash_map<std::pair<GroupId, Place>, size_t> seen;
  absl::flat_hash_map<std::pair<Place, size_t>, size_t> known;
  std::vector<Meeting> meetings;
  for (const Member& member : membersInTimeOrder(draft)) {
    const CollectiveCall call = calls.of(member.slice);
    size_t index = meetings.size();
    // Nothing says which receive a send belongs to.
    if (call.kind != CollectiveKind::SendRecv) {
      const auto [kind, group] = channelOf(profile.opOf(member.slice), call);
      const Place place(channels.try_emplace({kind, group}, channels.size()).first->second,
                        call.sequence ? -1 : stepOf(profile, finder, member.slice), call.sequence.value_or(-1));
      index = known.try_emplace({place, seen[{profile.groupOf(member.slice), place}]++}, index).first->second;
    }
    if (index == meetings.size()) meetings.push_back({.ranks = call.ranks.value_or(0)});
    meetings[index].members.push_back(member);
  }
  return meetings;
}

// Calls that did not run together were paired wrongly, as in a file that lacks some.
bool ranTogether(const Draft& draft, const Meeting& meeting) {
  TimeRange starts = TimeRange::none();
  TimeRange ends = TimeRange::none();
  for (const Member& one : meeting.members) {
    starts.extend({draft.timeOf(one.start), draft.timeOf(one.start)});
    ends.extend({draft.timeOf(one.end), draft.timeOf(one.end)});
  }
  // A thread's call may end long after its peers', when no core is free for it.
  const bool onHost = draft.workOf(meeting.members[0].slice) == kNoWork;
  return starts.end <= ends.begin + draft.jitter && (onHost || ends.length() <= 1000 * draft.microsecond);
}

// Only what comes after the last arrival is communication; the rest is waiting.
void join(Draft& draft, const Meeting& meeting) {
  const Member last = std::ranges::max(meeting.members, {}, [&](const Member& one) { return draft.timeOf(one.start); });
  const NodeId joint = draft.beginLane(draft.timeOf(last.start), last.slice, PathKind::Comm);
  for (const Member& one : meeting.members) {
    draft.addWait({one.start, joint, 0, one.slice, PathKind::Comm});
    draft.addStretch(joint, one.end, draft.timeOf(one.end) - draft.timeOf(joint));
    draft.shorten(one.end, 0);
  }
}

}  // namespace

void addMeetings(Draft& draft) {
  PathGraph::Basis& basis = draft.graph.basis;
  std::set<GroupId> parties;
  for (const SliceId slice : draft.collectives) parties.insert(draft.profile.groupOf(slice));
  const int64_t world = draft.profile.numberOfFact("World size");
  for (const Meeting& meeting : meetingsOf(draft)) {
    const int64_t members = std::ssize(meeting.members);
    const bool joins = members > 1 && ranTogether(draft, meeting);
    if (joins) join(draft, meeting);
    basis.matchedCollectives += joins ? 1 : 0;
    basis.droppedCollectives += members > 1 && !joins ? 1 : 0;
    const bool lacksSome = meeting.ranks > 0 ? members < meeting.ranks : members == 1 || std::ssize(parties) < world;
    if (lacksSome || (members > 1 && !joins)) basis.partialCollectives += members;
  }
}

}  // namespace opscope::path
