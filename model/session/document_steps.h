#pragma once

#include <optional>
#include <vector>

#include "model/analysis/steps/phases.h"
#include "model/analysis/steps/step_anatomy.h"
#include "model/session/document.h"

namespace opscope {

// All of a document's steps. It points into the document's profile.
struct AllSteps {
  StepReport report;
  std::vector<PhaseDetails> phases;
  OpsByStep ops;
};

// A closer look at one of them, and at the typical step of its phase.
struct StepInFocus {
  const StepTimes* step = nullptr;
  StepAgainstMedian againstMedian;
  const Step* typical = nullptr;
  std::optional<FoldedStep> folded;  // A digest has none.
};

// The document must have steps.
AllSteps allStepsOf(const Document& document);

// Without a valid index, the slowest steady step of the commonest phase.
StepInFocus focusOn(const Document& document, const AllSteps& steps, std::optional<size_t> index);

}  // namespace opscope
