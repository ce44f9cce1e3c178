#include "model/analysis/ops/slice_details.h"

namespace opscope {
namespace {

// A compiler records the stack with the op; PyTorch records it as the frames around the call.
std::string stackOf(const Profile& profile, SliceId slice) {
  constexpr int kMostFrames = 100;
  std::string stack = profile.opOf(slice).origin().sourceStack;
  if (!stack.empty()) return stack;
  int frames = 0;
  for (SliceId caller = slice; caller != kNoSlice && frames < kMostFrames; caller = profile.callerOf(caller)) {
    const Op& op = profile.opOf(caller);
    if (op.kind == OpKind::Frame) stack += (frames++ == 0 ? "" : "\n") + op.name;
  }
  return stack;
}

std::string nearest(const Profile& profile, SliceId slice, std::string OpOrigin::* field) {
  const SliceId holder = nearestWith(profile, slice, field);
  return holder == kNoSlice ? std::string() : profile.opOf(holder).origin().*field;
}

}  // namespace

const std::string& shapeOf(const Profile& profile, SliceId slice) {
  LaunchingOperators operators(profile);
  const ShapeId shape = inputShapeOf(profile, slice, operators);
  return shape != 0 ? profile.shapes[shape] : profile.opOf(slice).origin().shape;
}

SliceDetails detailsOf(const Profile& profile, SliceId slice) {
  const Op& op = profile.opOf(slice);
  SliceDetails details{.slice = slice,
                       .launcher = LaunchingOperators(profile).of(slice),
                       .shape = shapeOf(profile, slice),
                       .scope = nearest(profile, slice, &OpOrigin::scope),
                       .source = nearest(profile, slice, &OpOrigin::source),
                       .sourceStack = stackOf(profile, slice),
                       .flows = flowsOf(profile, slice)};
  if (details.launcher == kNoSlice) details.launcher = profile.launchOf(slice);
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
