#include "model/profile/collective.h"

#include <array>

namespace opscope {

EnumNames<CollectiveKind> namesOf(CollectiveKind /*any*/) {
  using enum CollectiveKind;
  static constexpr auto kNames = std::to_array<EnumName<CollectiveKind>>({{Other, "other"},
                                                                          {AllReduce, "all-reduce"},
                                                                          {AllGather, "all-gather"},
                                                                          {ReduceScatter, "reduce-scatter"},
                                                                          {AllToAll, "all-to-all"},
                                                                          {Broadcast, "broadcast"},
                                                                          {Reduce, "reduce"},
                                                                          {SendRecv, "send-recv"},
                                                                          {Barrier, "barrier"}});
  return kNames;
}

}  // namespace opscope
