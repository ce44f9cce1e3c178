#include "model/import/chrome/collective_fields.h"

#include "model/import/chrome/event_interpreter.h"
#include "model/import/chrome/inputs.h"
#include "model/import/chrome/json_tokens.h"
#include "model/producers/collectives.h"
#include "model/text/strings.h"

namespace opscope::chrome {

CollectiveCall collectiveFrom(const std::vector<RawArgument>& arguments) {
  CollectiveCall call;
  int64_t elements = 0;
  std::string room;
  std::optional<double> elementBytes;
  for (const auto& [key, value] : arguments) {
    const auto number = [text = value] { return parseWhole<int64_t>(text); };
    if (keyIs(key, "Collective name")) call.kind = collectiveKindOf(value);
    if (keyIs(key, "In msg nelems") || keyIs(key, "Out msg nelems"))
      elements = std::max(elements, number().value_or(0));
    if (keyIs(key, "dtype")) elementBytes = pytorch::bytesOfType(value);
    if (keyIs(key, "Group size") && number() > 0) call.ranks = number();
    if (keyIs(key, "Process Group Name") || keyIs(key, "Process Group ID"))
      call.group = unescaped(plainId(value, room));
    if (keyIs(key, "Process Group Ranks")) call.members = withPlainNumbers(value);
    if (keyIs(key, "Seq") && number() >= 0) call.sequence = number();
  }
  if (elementBytes && elements > 0) call.bytes = static_cast<double>(elements) * *elementBytes;
  return call;
}

CollectiveCall collectiveFrom(CollectiveKind kind, std::string_view dimensions, std::string_view types) {
  // An all-gather's input is one rank's part of a buffer whose size is unknown.
  return {.kind = kind,
          .bytes = kind == CollectiveKind::AllGather ? std::nullopt : inputsFrom(dimensions, types).bytes()};
}

void fillInOnlyGroup(std::span<CollectiveCall> calls, const std::string& name, int64_t ranks) {
  for (CollectiveCall& call : calls) {
    if (call.group.empty()) call.group = name;
    if (!call.ranks) call.ranks = ranks;
  }
}

}  // namespace opscope::chrome
