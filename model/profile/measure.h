#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/profile/unit.h"

namespace opscope {

using MeasureId = uint32_t;

// Something that the producer measured for ops besides their time.
struct Measure {
  enum class Kind : uint8_t {
    Counter,    // Of each call, and shown as the mean over the calls that have it.
    Footprint,  // Of one execution of the graph: it adds up over ops, but not over their calls.
    // Parts of an op's self time, which add up to it.
    Preparation,
    Work,
    Overhead,
  };

  std::string name;
  Unit unit = Unit::None;
  Kind kind = Kind::Counter;
  std::string description;

  bool isPhase() const { return kind != Kind::Counter && kind != Kind::Footprint; }
};

EnumNames<Measure::Kind> namesOf(Measure::Kind any);

// Adds it, unless one of its name and unit is there.
MeasureId measureIdIn(std::vector<Measure>& measures, Measure measure);

// A measure over the runs of an aggregate: their sum, or for a footprint, that of one execution.
struct MeasuredSum {
  MeasureId measure = 0;
  double value = 0;
  std::optional<int64_t> calls;  // Where only some of the runs were measured.
};

// A figure of the whole run.
struct Total {
  std::string name;
  Unit unit = Unit::None;
  double value = 0;
  bool perExecution = true;  // A mean; otherwise a sum over all executions.
};

}  // namespace opscope
