#include "model/import/databases/rocpd/process_reader.h"

#include <set>

#include "model/base/errors.h"
#include "model/import/databases/rocpd/process.h"

namespace opscope::rocpd {
namespace {

std::set<std::string> suffixesIn(const Database& database) {
  std::set<std::string> suffixes;
  for (const std::string& table : database.tables()) {
    for (const std::string_view start : {"rocpd_kernel_dispatch", "rocpd_region"}) {
      if (table.starts_with(start)) suffixes.insert(table.substr(start.size()));
    }
  }
  return suffixes;
}

}  // namespace

std::optional<DeviceId> Process::gpuOf(Cell agent) const {
  const Agent* found = agent ? tables.agents.find(*agent) : nullptr;
  if (found == nullptr || !found->isGpu) return std::nullopt;
  const DeviceId id = assembly.places.gpu(found->index, tables.machine);
  if (Device& device = assembly.builder.device(id); device.model.empty()) {
    device.model = found->device.model;
    device.computeUnits = found->device.computeUnits;
    device.memoryBytes = found->device.memoryBytes;
  }
  return id;
}

bool isIn(const Database& database) { return !suffixesIn(database).empty(); }

absl::Status read(Database& database, RowArguments& arguments, Assembly& assembly) {
  std::set<int64_t> machines;
  bool hasCounters = false;
  for (uint64_t number = 0; const std::string& suffix : suffixesIn(database)) {
    Process process{Tables(database, suffix), arguments, assembly, assembly.places.process(number++, {})};
    readDeviceWork(process);
    readCalls(process);
    machines.insert(process.tables.machine);
    hasCounters = hasCounters || process.hasCounters;
  }
  if (assembly.isEmpty())
    return errorWithAdvice("is a database of rocprofv3 without kernels, copies or calls",
                           "Capture with `rocprofv3 --runtime-trace -- COMMAND`.");
  if (hasCounters)
    assembly.builder.warn(
        "Hardware counters were collected, for which kernels run one at a time. So idle time and overlap mean little.");
  if (machines.size() > 1)
    assembly.builder.warn(
        "The processes ran on several machines, whose clocks differ. Only the view of ranks aligns them; for a path, "
        "open their own files.");
  return absl::OkStatus();
}

}  // namespace opscope::rocpd
