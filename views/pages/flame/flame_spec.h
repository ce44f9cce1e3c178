#pragma once

#include <optional>

#include "model/analysis/ops/flame.h"
#include "views/view_spec.h"

namespace opscope {

struct FlameOptions {
  // Absent: the first that the profile has.
  std::optional<Section> section;
  std::optional<FlameRequest::Basis> basis;
  bool bottomUp = false;
  bool foldLayers = false;
  bool foldLibraries = false;
  uint32_t focus = 0;  // The node that has the whole width.

  bool operator==(const FlameOptions&) const = default;
};

FlameRequest requestOf(const FlameOptions& options, const Profile& profile);

extern const ViewSpec kFlameView;

}  // namespace opscope
