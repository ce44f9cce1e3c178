#include "model/producers/nccl.h"

#include <algorithm>

#include "model/producers/collectives.h"
#include "model/text/strings.h"

namespace opscope::nccl {

Role roleOf(std::string_view call) {
  if (!call.starts_with("nccl") || !std::ranges::all_of(call, isLetter)) return Role::None;
  if (call == "ncclGroupStart") return Role::GroupStart;
  if (call == "ncclGroupEnd") return Role::GroupEnd;
  if (call == "ncclRecv") return Role::Receive;
  if (call.starts_with("ncclCommInit") || call == "ncclCommSplit") return Role::Initialisation;
  return collectiveKindOf(call) == CollectiveKind::Other ? Role::None : Role::Collective;
}

std::optional<double> wholeBytesOf(CollectiveKind kind, double messageBytes, std::optional<int64_t> ranks) {
  using enum CollectiveKind;
  if (kind != AllGather && kind != ReduceScatter && kind != AllToAll) return messageBytes;
  return ranks ? std::optional(messageBytes * static_cast<double>(*ranks)) : std::nullopt;
}

}  // namespace opscope::nccl
