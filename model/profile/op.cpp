#include "model/profile/op.h"

#include <array>

namespace opscope {

EnumNames<OpClass> namesOf(OpClass /*any*/) {
  using enum OpClass;
  static constexpr auto kNames = std::to_array<EnumName<OpClass>>({
      {Matmul, "matmul", "Matmul"},
      {Conv, "conv", "Convolution"},
      {Attention, "attention", "Attention"},
      {Elementwise, "elementwise", "Elementwise"},
      {Reduction, "reduction", "Reduction"},
      {Copy, "copy", "Copy, layout"},
      {Comm, "comm", "Communication"},
      {Other, "other", "Other"},
  });
  return kNames;
}

EnumNames<Side> namesOf(Side /*any*/) {
  using enum Side;
  static constexpr auto kNames = std::to_array<EnumName<Side>>({{Host, "host"}, {Device, "device"}});
  return kNames;
}

EnumNames<Section> namesOf(Section /*any*/) {
  using enum Section;
  static constexpr auto kNames = std::to_array<EnumName<Section>>({
      {DeviceOps, "device", "Device ops"},
      {HostOps, "host", "Host ops"},
      {FrameworkOps, "framework", "Framework ops"},
      {DeviceSpans, "device-spans", "Device spans"},
      {HostSpans, "host-spans", "Host spans"},
      {Unlisted, "unlisted", "Markers"},
      {Untimed, "untimed", "Runs without a time"},
  });
  return kNames;
}

EnumNames<OpKind> namesOf(OpKind /*any*/) {
  using enum OpKind;
  static constexpr auto kNames = std::to_array<EnumName<OpKind>>({{Operator, "operator"},
                                                                  {Kernel, "kernel"},
                                                                  {Runtime, "runtime"},
                                                                  {Annotation, "annotation"},
                                                                  {Frame, "frame"},
                                                                  {Wait, "wait"},
                                                                  {Step, "step"},
                                                                  {Instant, "instant"},
                                                                  {Span, "span"}});
  return kNames;
}

EnumNames<Activity> namesOf(Activity /*any*/) {
  using enum Activity;
  static constexpr auto kNames = std::to_array<EnumName<Activity>>(
      {{None, "none"}, {Compute, "compute"}, {Comm, "comm"}, {Copy, "copy"}, {Control, "control"}});
  return kNames;
}

EnumNames<Pass> namesOf(Pass /*any*/) {
  using enum Pass;
  static constexpr auto kNames = std::to_array<EnumName<Pass>>({{None, "other"},
                                                                {Forward, "forward"},
                                                                {Backward, "backward"},
                                                                {Optimizer, "optimizer"},
                                                                {Input, "input"},
                                                                {Recompute, "recompute"}});
  return kNames;
}

EnumNames<Trait> namesOf(Trait /*any*/) {
  using enum Trait;
  static constexpr auto kNames = std::to_array<EnumName<Trait>>({
      {Fusion, "fusion", "fusion"},
      {Rematerialised, "remat", "rematerialised"},
      {OffDuty, "off-duty", "off duty"},
      {InfeedOrOutfeed, "feed", "infeed or outfeed"},
      {Collective, "collective", "collective"},
      {HasInnerOps, "outer", "has inner ops"},
      {Input, "input", "input pipeline"},
      {GuessedClass, "guessed", "classed by a guess from its name"},
      {InputWait, "input-wait", "waits for input"},
      {Sync, "sync", "waits for a device"},
      {BackwardNode, "backward-node", "a node of the backward pass"},
      {GradientSync, "gradient-sync", "gathers gradients"},
  });
  return kNames;
}

OpOrigin& Op::changeOrigin() {
  auto own = std::make_shared<OpOrigin>(origin());
  sharedOrigin = own;
  return *own;
}

const OpOrigin& Op::origin() const {
  static const OpOrigin kNotRecorded;
  return sharedOrigin ? *sharedOrigin : kNotRecorded;
}

}  // namespace opscope
