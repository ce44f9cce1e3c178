#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/base/enum_names.h"
#include "model/base/enum_set.h"
#include "model/profile/collective.h"
#include "model/profile/peaks.h"

namespace opscope {

using OpId = uint32_t;

enum class OpClass : uint8_t { Matmul, Conv, Attention, Elementwise, Reduction, Copy, Comm, Other };
inline constexpr std::array kOpClasses = {OpClass::Matmul,    OpClass::Conv, OpClass::Attention, OpClass::Elementwise,
                                          OpClass::Reduction, OpClass::Copy, OpClass::Comm,      OpClass::Other};

EnumNames<OpClass> namesOf(OpClass any);

enum class Side : uint8_t { Host, Device };
EnumNames<Side> namesOf(Side any);

// The table that an op is listed in. Sections cover the same wall time, so they are never added together.
enum class Section : uint8_t {
  DeviceOps,
  HostOps,
  FrameworkOps,  // The host's framework ops, in a profile whose ops are the compiler's.
  DeviceSpans,   // On a device's tracks, but no work: annotations, waits, programs.
  HostSpans,     // Around or beside the host's ops: runtime scopes, async spans.
  Unlisted,      // Drawn only: steps, instants, unfinished slices.
  Untimed,       // Runs that are known, but not how long they took.
};
inline constexpr std::array kListedSections = {Section::DeviceOps,   Section::HostOps,   Section::FrameworkOps,
                                               Section::DeviceSpans, Section::HostSpans, Section::Untimed};
EnumNames<Section> namesOf(Section any);

enum class OpKind : uint8_t { Operator, Kernel, Runtime, Annotation, Frame, Wait, Step, Instant, Span };
EnumNames<OpKind> namesOf(OpKind any);

// What a device is doing while the op runs. Control is busy time that the ops inside it account for.
enum class Activity : uint8_t { None, Compute, Comm, Copy, Control };
EnumNames<Activity> namesOf(Activity any);

// The part of a training step. An op without one, or a forward op, takes that of a caller that has another.
enum class Pass : uint8_t { None, Forward, Backward, Optimizer, Input, Recompute };
EnumNames<Pass> namesOf(Pass any);

enum class Trait : uint8_t {
  Fusion,
  Rematerialised,
  OffDuty,
  InfeedOrOutfeed,
  Collective,
  HasInnerOps,
  Input,  // It produces, or waits for, the next batch.
  GuessedClass,
  InputWait,     // The step stands still in it until the batch is there.
  Sync,          // The host stands still in it until a device is done.
  BackwardNode,  // Autograd runs it for a forward op.
  GradientSync,  // It gathers or exchanges the gradients of many modules.
};
inline constexpr std::array kTraits = {
    Trait::Fusion,     Trait::Rematerialised, Trait::OffDuty,      Trait::InfeedOrOutfeed,
    Trait::Collective, Trait::HasInnerOps,    Trait::Input,        Trait::GuessedClass,
    Trait::InputWait,  Trait::Sync,           Trait::BackwardNode, Trait::GradientSync};
EnumNames<Trait> namesOf(Trait any);

// Of one run of an op.
struct OpCost {
  double flops = 0;
  double bytes = 0;
  NumberFormat format = NumberFormat::Unknown;
  bool incidental = false;  // Its arithmetic is no product or convolution, and is counted only roughly.
};

// Where an op comes from. What the producer did not record is empty.
struct OpOrigin {
  std::string program;
  std::string frameworkOp;
  std::string scope;        // Path of name scopes or modules, joined by '/'.
  std::string source;       // file:line
  std::string sourceStack;  // A frame a line, innermost first.
  std::string shape;        // Of the result.
  std::string inputShapes;  // Where all its calls have the same.
  std::optional<OpCost> cost;
  bool costIsEstimate = false;  // From shapes, and not by the producer.
  std::string function;         // That `source` lies in.
  bool inLibrary = false;       // That line, or this frame, is a library's plumbing and not the user's model.
  // Of a module: its path once alike layers are folded, and the number of instances that share that.
  std::string layer;
  int64_t layers = 0;
  // Of a generated kernel: the file with its code, and how it was tuned.
  std::string kernelFile;
  std::string kernelKwargs;
  std::string kernelSchedule;
  // Of a kernel whose profiler spells names in its own way: as the others do, so that their runs can be compared.
  std::string plainSymbol;
};

struct Op {
  std::string name;
  std::string category;  // The producer's own.
  std::string type;      // What ops of different names share: an opcode, an ONNX or TensorFlow op type.
  std::string kernel;    // The kernel that ran for it, where that has another name.
  OpClass opClass = OpClass::Other;
  Side side = Side::Host;
  Section section = Section::HostOps;
  OpKind kind = OpKind::Operator;
  Activity activity = Activity::None;
  Pass pass = Pass::None;
  CollectiveKind collective = CollectiveKind::Other;  // For an op with that trait.
  EnumSet<Trait> traits;
  // Only slices whose ops share this number are parent and child, and take self time from each other.
  uint8_t family = 0;
  // A leaf is never a parent: kernels that overlap on a stream do not run inside each other.
  bool leaf = false;
  // An op that runs several kernels has an entry for each. They are one row in tables, and name the first entry here.
  std::optional<OpId> sameAs;
  std::shared_ptr<const OpOrigin> sharedOrigin;

  static constexpr uint8_t kFamilies = 4;

  const OpOrigin& origin() const;
  const std::string& label() const { return kernel.empty() ? name : kernel; }
  bool isModule() const { return kind == OpKind::Frame && !origin().scope.empty(); }
  bool isLibraryFrame() const { return kind == OpKind::Frame && origin().inLibrary; }
  bool isUsersFrame() const { return kind == OpKind::Frame && !origin().inLibrary && !origin().function.empty(); }
  // Other ops may share the origin, so this gives the op a copy of its own.
  OpOrigin& changeOrigin();
};

}  // namespace opscope
