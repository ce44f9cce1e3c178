#include "model/import/chrome/origin_arguments.h"

#include <vector>

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/import/chrome/json_tokens.h"
#include "model/producers/pytorch/frames.h"
#include "model/text/numbers.h"

namespace opscope::chrome {
namespace {

OpOrigin originOfFirst(std::string_view tracebacks) {
  std::string list;
  repairValue(tracebacks, 0, list);
  const std::vector<JsonMember> members = membersOf(list);
  return members.empty() ? OpOrigin() : pytorch::originOfTraceback(textOf(members[0].value));
}

}  // namespace

void OriginArguments::describe(Op& op) const {
  if (empty()) return;
  OpOrigin& origin = op.changeOrigin();
  OpOrigin place = callStack.empty() ? originOfFirst(tracebacks) : pytorch::originOfCallStack(unescaped(callStack));
  if (!place.source.empty()) {
    origin.source = std::move(place.source);
    origin.sourceStack = std::move(place.sourceStack);
    origin.function = std::move(place.function);
    origin.inLibrary = place.inLibrary;
  }
  origin.kernelFile = unescaped(kernelFile);
  origin.kernelKwargs = unescaped(kernelKwargs);
  const auto warpCount = parseWhole<int64_t>(warps);
  const auto stageCount = parseWhole<int64_t>(stages);
  if (warpCount && stageCount)
    origin.kernelSchedule = countOf(*warpCount, "warp") + ", " + countOf(*stageCount, "stage");
}

}  // namespace opscope::chrome
