#include "model/profile/collective.h"

#include <array>

namespace opscope {

std::string_view idOf(CollectiveKind kind) {
  constexpr auto kIds = std::to_array<std::string_view>({"other", "all-reduce", "all-gather", "reduce-scatter",
                                                         "all-to-all", "broadcast", "reduce", "send-recv", "barrier"});
  return kIds[static_cast<size_t>(kind)];
}

}  // namespace opscope
