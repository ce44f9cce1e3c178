#pragma once

#include <memory>

#include "model/import/xspace/space.h"
#include "model/profile/arguments.h"

namespace opscope::xspace {

// Reads an event's stats back from the file, and adds those of its metadata. A locator is the offset of its field.
class EventStatsSource final : public ArgumentSource {
 public:
  EventStatsSource(std::shared_ptr<const File> file, std::shared_ptr<const Plane> plane)
      : file_(std::move(file)), plane_(std::move(plane)) {}

  absl::StatusOr<std::vector<Property>> read(uint64_t locator) const override;

 private:
  std::shared_ptr<const File> file_;
  std::shared_ptr<const Plane> plane_;
};

}  // namespace opscope::xspace
