#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/analysis/device/device_activity.h"
#include "model/analysis/ops/op_statistics.h"

namespace opscope {

// Self time under one name, and how it divides among the classes.
struct Share {
  std::string name;
  Side side = Side::Host;
  double selfNs = 0;
  std::array<double, kOpClasses.size()> byClassNs{};

  Share& operator+=(const Share& other);
};

// Where the self time of some ops went.
struct Breakdown {
  double selfNs = 0;
  int64_t calls = 0;
  std::vector<Share> classes;     // The largest first; named by their ids.
  std::vector<Share> categories;  // The largest first.
  // Both are absent for ops that no compiler described.
  std::optional<double> rematerialisedNs;
  std::optional<double> offDutyNs;
  std::vector<double> phaseNs;  // By MeasureId, and 0 for those that are no phase. Empty if there are no phases.
  double overheadNs = 0;        // In the phases that are not the ops' own work.
  bool guessedClasses = false;  // Whether some op's class is only a guess.
};

// `ops` are rows by name. Shares never mix host and device time.
Breakdown breakdownOf(const Profile& profile, const std::vector<OpRow>& ops);

// The share of a row's time that is not its ops' own work; nothing if it has no phases.
std::optional<double> overheadShareOf(const Profile& profile, const OpRow& row);

// Everything that a table of one section and its breakdown show.
struct OpReport {
  Section section = Section::HostOps;
  Grouping by;
  std::vector<OpRow> rows;
  Breakdown breakdown;
  std::vector<Section> available;      // Those with calls in the scope; filled in by firstOpReport.
  std::optional<DeviceTimes> devices;  // For device ops: the sum over the devices.
  std::vector<std::string> arguments;  // That the rows have.
};

OpReport opReport(const Profile& profile, const Scope& scope, Section section, const Grouping& by);

// The report of the `preferred` section, or of the first that has calls in the scope if that has none.
OpReport firstOpReport(const Profile& profile, const Scope& scope, std::optional<Section> preferred,
                       const Grouping& by);

// The sections that have calls on `tracks` (on any, if it is empty), the one to show first in front.
std::vector<Section> sectionsOf(const Profile& profile, const std::vector<TrackId>& tracks = {});

}  // namespace opscope
