#pragma once

#include "model/import/databases/rocpd/tables.h"
#include "model/import/databases/row_arguments.h"

namespace opscope::rocpd {

// One process while it is read.
struct Process {
  Tables tables;
  RowArguments& arguments;
  Assembly& assembly;
  Places::Process& own;
  // Calls name streams by their handles, and work by their ids. This has the id of what each stack launched, where
  // the tracks are streams.
  ById<Cell> streamsByStack;
  bool hasCounters = false;

  uint64_t keyOf(int64_t event) const { return own.keyOf(tables.events.at(event).stack); }
  // Nothing unless the agent is a GPU.
  std::optional<DeviceId> gpuOf(Cell agent) const;
};

// Each has its own file. The first comes first.
void readDeviceWork(Process& process);
void readCalls(Process& process);

}  // namespace opscope::rocpd
