#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "model/import/chrome/json_repair.h"
#include "model/import/tally.h"

namespace opscope::chrome {

// What was repaired or left out while reading a trace.
struct Faults {
  std::array<Tally, kRepairKinds> repairs;
  Tally unreadable;
  Tally notEvents;
  Tally unusableTimes;
  Tally zeroTimes;
  Tally unknownPhases;
  Tally unfinished;
  Tally loneEnds;

  void noteRepairs(EnumSet<Repair> made, uint64_t offset);
  void merge(const Faults& other);
  std::vector<std::string> warnings() const;
};

}  // namespace opscope::chrome
