#pragma once

#include <memory>
#include <vector>

#include "model/import/importer.h"
#include "model/import/xspace/line_reader.h"
#include "model/import/xspace/space.h"

namespace opscope::xspace {

struct PlaneLines {
  std::shared_ptr<const Plane> plane;
  std::vector<Line> lines;
};

// Adds one host's planes to the target's profile: groups, devices, tracks, ops and allocator series.
void assembleHost(Space& space, std::vector<PlaneLines> planes, const std::shared_ptr<const File>& file,
                  ImportTarget& target);

}  // namespace opscope::xspace
