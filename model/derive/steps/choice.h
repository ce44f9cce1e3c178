#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <string_view>

#include "model/profile/step.h"

namespace opscope {

// Where steps are to come from.
struct StepChoice {
  std::optional<StepSource> source;  // Without one, the first of markers, annotations and repetition that gives any.
  std::string pattern;               // For StepSource::Op: a regular expression that is searched for in names.

  // "auto", a source's id, or "op:REGEX".
  static absl::StatusOr<StepChoice> parse(std::string_view text);
  // A step at each call of the op, and of those whose names differ from its own only in their numbers.
  static StepChoice startingAt(std::string_view opName);

  // As parse() takes it.
  std::string text() const;
  bool operator==(const StepChoice&) const = default;
};

}  // namespace opscope
