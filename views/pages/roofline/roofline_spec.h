#pragma once

#include <array>
#include <optional>

#include "views/view_spec.h"

namespace opscope {

struct RooflineOptions {
  std::optional<Peaks>
      peaks;  // Each replaces that of the file or the table. Absent: those that the profile was opened with.

  bool operator==(const RooflineOptions&) const = default;
};

// A peak as users give it: in a field of the page, or by a flag.
struct PeakInput {
  const char* name;
  const char* flag;  // That of all subcommands.
  const char* unitName;
  double unit;
  std::optional<double> Peaks::* peak;

  // Empty if `peaks` lacks this one.
  QString textIn(const Peaks& peaks) const;
};

inline constexpr auto kPeakInputs = std::to_array<PeakInput>({
    {.name = "Peak compute",
     .flag = "peak-tflops",
     .unitName = "TFLOP/s",
     .unit = 1e12,
     .peak = &Peaks::flopsPerSecond},
    {.name = "Peak bandwidth", .flag = "peak-gbps", .unitName = "GB/s", .unit = 1e9, .peak = &Peaks::bytesPerSecond},
});

extern const ViewSpec kRooflineView;

}  // namespace opscope
