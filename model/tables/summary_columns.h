#pragma once

#include "model/analysis/steps/phases.h"
#include "model/analysis/summary/summary.h"
#include "model/tables/columns.h"

// The columns of a summary's parts. They refer to `profile`.
namespace opscope {

struct DeviceRow {
  std::string name;
  DeviceTimes times;
  const Device* device = nullptr;  // Null for a sum.
};
std::vector<DeviceRow> deviceRows(const Profile& profile, const Summary& summary);
Columns<DeviceRow> deviceColumns(Output output, const Profile& profile);

// `wholeNs` is what the shares are of.
Columns<Share> shareColumns(Output output, const Profile& profile, const char* nameTitle, double wholeNs);
Columns<StepTimes> stepColumns(Output output, const Profile& profile, bool withDevices);
Columns<ReplayedGraph> graphColumns(Output output, const Profile& profile);
Columns<PhaseDetails> phaseColumns(Output output);
Columns<CollectiveRow> collectiveColumns(Output output);
Columns<MemoryPeak> memoryColumns(Output output, const Profile& profile);
Columns<ThreadTimes> threadColumns(Output output, const Profile& profile);
Columns<Finding> findingColumns(Output output);

}  // namespace opscope
