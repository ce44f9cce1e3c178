#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/derive/steps/choice.h"
#include "model/producers/class_rules.h"
#include "model/profile/peaks.h"

namespace opscope {

// What the user decides about the passes over a profile. A digest has been through them, and stays as it is.
struct DeriveOptions {
  StepChoice steps;
  ClassRules classes;
  std::vector<std::string>
      captures;  // Files or folders with the captures of graphs. Without any, they are sought beside the file.
  Peaks peaks;   // For any device,
  std::map<std::string, Peaks> peaksByModel;  // or in their place, by modelOfDevices().
};

}  // namespace opscope
