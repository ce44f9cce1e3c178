#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/digest/compare/counted_steps.h"

namespace opscope {

// What the figures of a comparison are divided by.
enum class Basis : uint8_t {
  Step,
  Execution,
  Call,  // Of a typical op, where nothing else tells how long a run was.
  Run,
};

EnumNames<Basis> namesOf(Basis any);

// Something that can be compared, as one run has it.
struct RunItem {
  enum class Kind : uint8_t { Op, Class, Metric, Counter, Memory };
  static constexpr size_t kKeys = 5;

  Kind kind = Kind::Op;
  std::string name;
  std::string note;  // What tells it from others of its name.
  Unit unit = Unit::Nanoseconds;
  OpClass opClass = OpClass::Other;
  Section section = Section::HostOps;
  // Items of two runs are one if they share a key. The surest comes first; an empty one matches nothing.
  std::array<std::string, kKeys> keys;

  bool extensive = true;  // It grows with the length of the run, and so is divided by that.
  double value = 0;
  std::optional<double> calls;
  double variance = 0;  // Of `value`, as far as the run's own steps or calls tell.
  Sketch lengths;
  double nsPerTick = 1;
};

EnumNames<RunItem::Kind> namesOf(RunItem::Kind any);

struct RunItems {
  std::vector<RunItem> items;
  std::optional<double> units;   // How many steps or executions the items cover.
  Basis basis = Basis::Run;      // Which of the two.
  std::optional<double> stepNs;  // The mean of the steady steps.
};

// With `steps`, ops count only within those.
RunItems itemsOf(const Digest& digest, const std::optional<CountedSteps>& steps);

// For runs whose ops have nothing in common: a class in place of its ops.
std::vector<RunItem> classItemsOf(const std::vector<RunItem>& items);

}  // namespace opscope
