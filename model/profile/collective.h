#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/base/enum_names.h"

namespace opscope {

enum class CollectiveKind : uint8_t {
  Other,
  AllReduce,
  AllGather,
  ReduceScatter,
  AllToAll,
  Broadcast,
  Reduce,
  SendRecv,
  Barrier
};

EnumNames<CollectiveKind> namesOf(CollectiveKind any);

// What the producer recorded about one call of a collective.
struct CollectiveCall {
  CollectiveKind kind = CollectiveKind::Other;
  std::string group;             // The process group; empty if not recorded.
  std::optional<int64_t> ranks;  // In that group.
  std::optional<double> bytes;   // Of the whole buffer: what is gathered, or what is scattered.
  std::string members;  // The group's ranks, as the producer lists them. Groups of one name can differ in these.
  std::optional<int64_t> sequence;  // Within the group, and the same on all its ranks.
};

}  // namespace opscope
