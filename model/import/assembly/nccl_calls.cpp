#include "model/import/assembly/nccl_calls.h"

#include <algorithm>

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/producers/collectives.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using nccl::Role;

// A group of calls that differ is no one collective.
void addToGroup(std::optional<CollectiveCall>& group, const CollectiveCall& call) {
  if (!group) {
    group = call;
  } else if (group->kind != call.kind || group->group != call.group) {
    group = CollectiveCall();
  } else {
    group->bytes = group->bytes && call.bytes ? std::optional(*group->bytes + *call.bytes) : std::nullopt;
  }
}

}  // namespace

void NcclCalls::add(TrackDraft& thread, const KnownOp& op, std::string_view payload, Places::Process* process) {
  std::string fields;
  if (!payload.empty()) chrome::repairValue(payload, 0, fields);
  const auto number = [&](std::string_view key) {
    return parseNumber<int64_t>(chrome::textOf(chrome::memberOf(fields, key)));
  };
  const uint32_t communicator = communicators_.intern(chrome::textOf(chrome::memberOf(fields, "NCCL communicator ID")));
  if (op.nccl == Role::Initialisation) {
    const std::optional<int64_t> ranks = number("No. of ranks");
    if (!ranks || *ranks <= 0 || process == nullptr) return;
    if (communicator != 0) sizes_[communicator] = *ranks;
    // Its rank in its largest communicator is its rank in the job.
    if (int64_t& largest = largest_[process->number]; *ranks > largest) {
      largest = *ranks;
      process->rank = number("Rank");
    }
    return;
  }
  const std::optional<int64_t> bytes = number("Message size [bytes]");
  calls_.push_back({&thread, thread.lastSlice(), op.nccl, collectiveKindOf(builder_.op(op.id).name), communicator,
                    bytes >= 0 ? std::optional<double>(*bytes) : std::nullopt});
  hasCollectives_ = hasCollectives_ || op.nccl == Role::Collective;
  hasSizes_ = hasSizes_ || bytes;
}

CollectiveCall NcclCalls::collectiveOf(const Call& call) const {
  CollectiveCall collective{call.kind, communicators_[call.communicator]};
  if (const auto size = sizes_.find(call.communicator); size != sizes_.end()) collective.ranks = size->second;
  if (call.bytes) collective.bytes = nccl::wholeBytesOf(call.kind, *call.bytes, collective.ranks);
  return collective;
}

void NcclCalls::finishThread(std::span<const Call> calls) {
  int depth = 0;
  std::optional<CollectiveCall> group;
  for (const Call& call : calls) {
    std::optional<CollectiveCall> own;
    if (call.role == Role::GroupStart) {
      ++depth;
    } else if (call.role == Role::GroupEnd) {
      depth = std::max(depth - 1, 0);
      if (depth == 0) own = std::exchange(group, {});
    } else if (depth == 0) {
      own = collectiveOf(call);
    } else if (call.role != Role::Receive) {  // What is received is counted where it is sent.
      addToGroup(group, collectiveOf(call));
    }
    if (own) call.thread->collectives.append({call.slice, builder_.addCollectiveCall(*std::move(own))});
  }
}

void NcclCalls::finish() {
  std::ranges::stable_sort(
      calls_, {}, [](const Call& call) { return std::pair(call.thread, call.thread->slices[call.slice].start); });
  for (auto first = calls_.begin(); first != calls_.end();) {
    const auto past = std::find_if(first, calls_.end(), [&](const Call& call) { return call.thread != first->thread; });
    finishThread({first, past});
    first = past;
  }
  int64_t world = 0;
  for (const auto& [process, ranks] : largest_) world = std::max(world, ranks);
  if (world > 0) builder_.addFact("World size", std::to_string(world));
}

}  // namespace opscope
