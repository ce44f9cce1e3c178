#include "model/producers/collectives.h"

#include <algorithm>

#include "model/text/strings.h"

namespace opscope {

void markCollective(Op& op, std::string_view name) {
  op.traits.insert(Trait::Collective);
  op.collective = collectiveKindOf(name);
}

CollectiveKind collectiveKindOf(std::string_view name) {
  using enum CollectiveKind;
  constexpr auto kWords = std::to_array<std::pair<std::string_view, CollectiveKind>>({{"reducescatter", ReduceScatter},
                                                                                      {"allreduce", AllReduce},
                                                                                      {"allgather", AllGather},
                                                                                      {"alltoall", AllToAll},
                                                                                      {"broadcast", Broadcast},
                                                                                      {"reduce", Reduce},
                                                                                      {"send", SendRecv},
                                                                                      {"recv", SendRecv},
                                                                                      {"permute", SendRecv},
                                                                                      {"barrier", Barrier}});
  std::string letters = lowered(name.substr(0, name.find('(')));
  std::erase_if(letters, [](char c) { return !isLetter(c); });
  const auto word = std::ranges::find_if(kWords, [&](const auto& one) { return contains(letters, one.first); });
  return word == kWords.end() ? Other : word->second;
}

}  // namespace opscope
