#pragma once

#include <string>
#include <vector>

#include "model/analysis/steps/step_summary.h"

namespace opscope {

// One step with its layers folded into one.
struct FoldedStep {
  enum class Basis : uint8_t {
    Modules,
    Repeats,  // Of its kernels' names. A repeat may be several layers, where those alternate.
    Ops,      // Nothing folds.
  };
  struct Part {
    OpRow row;  // For repeats: of the kernel at one place of the repeat.
    std::string note;
    int64_t times = 1;  // The layers or repeats that share its time.
  };

  Basis basis = Basis::Ops;
  Section section = Section::DeviceOps;
  int64_t repeats = 0;
  std::vector<Part> parts;  // Repeats in their order; the others with the most time first.
  double ns = 0;            // Of all the step's ops, also those outside the repeats.
};

// The profile must have slices.
FoldedStep foldedStep(const Profile& profile, const Step& step);

// An op in one step, and in the median of the steady steps of that phase.
struct OpAgainstMedian {
  OpId op = 0;
  double ns = 0;
  double medianNs = 0;
  int64_t calls = 0;
  double medianCalls = 0;

  double addedNs() const { return ns - medianNs; }
};

struct StepAgainstMedian {
  int64_t peers = 0;                 // The steps that the medians are of.
  std::vector<OpAgainstMedian> ops;  // Of the device and of the host, the largest difference first.
};

// `ops` are the profile's.
StepAgainstMedian stepAgainstMedian(const Profile& profile, const OpsByStep& ops, const StepReport& report,
                                    const Step& step);

}  // namespace opscope
