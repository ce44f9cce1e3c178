#pragma once

#include <map>
#include <string>

#include "model/import/iree/clock_fit.h"
#include "model/profile/profile_builder.h"

namespace opscope::iree {

// The HAL devices of a bundle by ordinal, which alone tells apart sessions that share a number.
class Devices {
 public:
  struct Entry {
    std::string driver;  // "local-task"
    ClockFit clock;
    bool hasTicks = false;  // It timed its own work, so it is an accelerator.
    GroupId group = 0;
    std::optional<DeviceId> accelerator;
  };

  explicit Devices(ProfileBuilder& builder) : builder_(builder) {}

  Entry& operator[](uint32_t ordinal);
  // Names the groups, and adds the accelerators. To be called once all frames are read.
  void finish();

 private:
  ProfileBuilder& builder_;
  std::map<uint32_t, Entry> entries_;
};

}  // namespace opscope::iree
