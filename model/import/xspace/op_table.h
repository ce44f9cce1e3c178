#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>

#include "model/import/xspace/line_reader.h"
#include "model/import/xspace/programs.h"
#include "model/profile/profile_builder.h"

namespace opscope::xspace {

// What the events of a line are.
enum class LineRole : uint8_t {
  TpuOps,
  SparseCoreOps,  // Done for an op of a TensorCore, whose time they repeat.
  GpuStream,
  AsyncOps,  // From start to done of ops that are also on the line of ops.
  DeviceSteps,
  DeviceSpans,   // Programs, name scopes and the like, which repeat the ops' time.
  HostWithOps,   // In a run on the CPU, where events with `hlo_op` are the ops.
  HostOfDevice,  // Here such events are only launches.
};

// Turns the events of one host into ops.
class OpTable {
 public:
  // Without `takeSteps`, steps are plain spans: another host has given the run's steps.
  OpTable(ProfileBuilder& builder, Programs& programs, bool takeSteps)
      : builder_(builder), programs_(programs), takeSteps_(takeSteps) {}

  OpId opFor(const Plane& plane, const Line& line, LineRole role, const OpKey& key);

 private:
  // An event's own stats together with those of its metadata.
  struct Event;

  Op describe(const Event& event, LineRole role);
  xla::InstructionFacts factsOf(const Event& event, const std::string& name);
  Op describeHlo(const Event& event, const std::string& name, xla::InstructionFacts facts);
  Op describeTpuOp(const Event& event, LineRole role);
  Op describeAsyncOp(const Event& event, const std::string& name);
  Op describeKernel(const Event& event);
  Op describeHostEvent(const Event& event, LineRole role);

  ProfileBuilder& builder_;
  Programs& programs_;
  bool takeSteps_;
  absl::flat_hash_map<std::string, OpId> known_;
};

}  // namespace opscope::xspace
