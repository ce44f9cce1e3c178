#pragma once

#include "model/derive/steps/choice.h"
#include "model/producers/class_rules.h"

namespace opscope {

// What the user decides about the passes over a profile. A digest has been through them, and stays as it is.
struct DeriveOptions {
  StepChoice steps;
  ClassRules classes;
};

}  // namespace opscope
