#include "model/analysis/ops/slice_details.h"

#include <algorithm>

#include "model/producers/pytorch/frames.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// A compiler records the stack with the op; PyTorch records it as the frames around the call.
std::vector<StackFrame> stackOf(const Profile& profile, SliceId slice, const OpOrigin& ofSource) {
  constexpr size_t kMostFrames = 200;
  if (!ofSource.sourceStack.empty()) return stackOf(ofSource);
  std::vector<StackFrame> stack;
  Lineage(profile, Lineage::Route::ToForward, [&](const Call& call, uint32_t /*outer*/) {
    const Op& op = profile.ops[call.op];
    if (op.kind == OpKind::Frame) stack.push_back({op.name, op.isLibraryFrame()});
    return 0U;
  }).of(slice);
  std::ranges::reverse(stack);
  stack.resize(std::min(stack.size(), kMostFrames));
  return stack;
}

const OpOrigin& originOfOwner(const Profile& profile, SliceId slice, GroupBy by) {
  static const OpOrigin kNotRecorded;
  const OpId op = Attribution(profile, by).of(slice).op;
  return op == Owner::kNoOp ? kNotRecorded : profile.ops[op].origin();
}

void addOwners(const Profile& profile, SliceDetails& details) {
  const SliceId slice = details.slice;
  const OpOrigin& ofSource = originOfOwner(profile, slice, GroupBy::Source);
  details.source = ofSource.source;
  details.function = ofSource.function;
  details.stack = stackOf(profile, slice, ofSource);
  const OpOrigin& ofModule = originOfOwner(profile, slice, GroupBy::Module);
  details.scope = (ofModule.scope.empty() ? originOfOwner(profile, slice, GroupBy::Scope) : ofModule).scope;
  details.layer = ofModule.layer;
  if (isUseful(GroupBy::Pass, profile)) details.pass = Attribution(profile, GroupBy::Pass).of(slice).pass;
  for (SliceId caller = slice; caller != kNoSlice && details.forwardOp == kNoSlice && details.pass == Pass::Backward;
       caller = profile.callerOf(caller))
    details.forwardOp = forwardOpOf(profile, caller);

  const Owner owner = Attribution(profile, GroupBy::Operator).of(slice);
  if (owner.op == Owner::kNoOp) {
    if (owner.reason != Unowned::NotRecorded) details.noOperator = owner.reason;
    return;
  }
  if (!profile.replayed.of(slice).empty()) details.capturedOperator = owner.op;
  if (!profile.ops[owner.op].origin().kernelFile.empty()) details.generator = owner.op;
}

}  // namespace

std::vector<StackFrame> stackOf(const OpOrigin& origin) {
  std::vector<StackFrame> stack;
  for (const std::string_view frame : split(origin.sourceStack, '\n'))
    stack.push_back({std::string(frame), pytorch::originOfFrame(frame).inLibrary});
  return stack;
}

const std::string& shapeOf(const Profile& profile, SliceId slice) {
  const ShapeId shape = Attribution(profile, GroupBy::Shape).of(slice).shape;
  return shape != 0 ? profile.shapes[shape] : profile.opOf(slice).origin().shape;
}

std::vector<CallOwners> ownersOfCalls(const Profile& profile, std::span<const SliceId> calls) {
  const auto either = [&](GroupBy finer, GroupBy plain) { return isUseful(finer, profile) ? finer : plain; };
  std::vector<CallOwners> all;
  for (const GroupBy by : {either(GroupBy::OperatorShape, GroupBy::Operator), GroupBy::Source,
                           either(GroupBy::Layer, GroupBy::Module), GroupBy::Name}) {
    std::vector<OpRow> rows = isUseful(by, profile) ? statisticsOfCalls(profile, calls, by) : std::vector<OpRow>();
    if (by == GroupBy::Name ? !rows.empty() : std::ranges::any_of(rows, &OpRow::owned))
      all.push_back({by, std::move(rows)});
  }
  return all;
}

SliceDetails detailsOf(const Profile& profile, SliceId slice) {
  const Op& op = profile.opOf(slice);
  SliceDetails details{.slice = slice,
                       .launcher = LaunchingOperators(profile).of(slice),
                       .shape = shapeOf(profile, slice),
                       .flows = flowsOf(profile, slice)};
  if (details.launcher == kNoSlice) details.launcher = profile.launchOf(slice);
  addOwners(profile, details);
  const OpRow row{.name = op.name, .section = op.section, .op = profile.slices.op[slice]};
  details.calls = histogramOf(profile, callsOf(profile, {}, GroupBy::Name, row));

  const auto& source = profile.tracks[profile.trackOf(slice)].arguments;
  if (source == nullptr || profile.slices.locator[slice] == kNoLocator) return details;
  auto arguments = source->read(profile.slices.locator[slice]);
  if (arguments.ok()) {
    details.arguments = *std::move(arguments);
  } else {
    details.argumentsError = std::string(arguments.status().message());
  }
  return details;
}

}  // namespace opscope
