#include "model/producers/collectives.h"

#include <algorithm>
#include <array>

#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

CollectiveKind kindIn(std::string_view name) {
  using enum CollectiveKind;
  // The first that is part of the name decides.
  constexpr auto kWords = std::to_array<std::pair<std::string_view, CollectiveKind>>({{"reducescatter", ReduceScatter},
                                                                                      {"allreduce", AllReduce},
                                                                                      {"crossdevicereduce", AllReduce},
                                                                                      {"quickreduce", AllReduce},
                                                                                      {"crossreplicasum", AllReduce},
                                                                                      {"allgather", AllGather},
                                                                                      {"alltoall", AllToAll},
                                                                                      {"all2all", AllToAll},
                                                                                      {"a2a", AllToAll},
                                                                                      {"dispatch", AllToAll},
                                                                                      {"combine", AllToAll},
                                                                                      {"internode", AllToAll},
                                                                                      {"intranode", AllToAll},
                                                                                      {"broadcast", Broadcast},
                                                                                      {"bcast", Broadcast},
                                                                                      {"reduce", Reduce},
                                                                                      {"send", SendRecv},
                                                                                      {"recv", SendRecv},
                                                                                      {"receive", SendRecv},
                                                                                      {"permute", SendRecv},
                                                                                      {"barrier", Barrier}});
  std::string joined = lowered(name);
  std::erase_if(joined, [](char c) { return !isLetter(c) && !isDigit(c); });
  const auto word = std::ranges::find_if(kWords, [&](const auto& one) { return contains(joined, one.first); });
  return word == kWords.end() ? Other : word->second;
}

}  // namespace

void markCollective(Op& op, std::string_view name) {
  op.traits.insert(Trait::Collective);
  op.collective = collectiveKindOf(name);
}

void markCollective(Op& op) {
  for (const std::string* name : {&op.type, &op.name, &op.kernel, &op.category}) {
    markCollective(op, *name);
    if (op.collective != CollectiveKind::Other) return;
  }
}

CollectiveKind collectiveKindOf(std::string_view name) {
  const CollectiveKind kind = kindIn(qualifiedName(name));
  return kind != CollectiveKind::Other ? kind : kindIn(templateHint(name));
}

}  // namespace opscope
