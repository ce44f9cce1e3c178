#include "model/import/databases/nsys/export_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "model/base/errors.h"
#include "model/import/databases/nsys/export.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope::nsys {
namespace {

// The file lists thousands of processes that merely ran, and GPUs that were not used. They are left out.
void readNames(Export& from) {
  Places& places = from.assembly.places;
  const auto processOf = [&](int64_t globalId) { return places.findProcess(Export::processKeyOf(globalId)); };
  from.database.forEach("PROCESSES", {"globalPid", "name"}, [&](int64_t globalPid, std::string_view name) {
    if (Places::Process* process = processOf(globalPid)) process->name = afterLast(name, "/");
  });
  from.database.forEach("MPI_RANKS", {"globalTid", "rank"}, [&](int64_t globalTid, Cell rank) {
    if (Places::Process* process = processOf(globalTid); process != nullptr && rank >= 0) process->rank = rank;
  });
  from.database.forEach("TARGET_INFO_NVTX_CUDA_STREAM", {"hwId", "vmId", "processId", "streamId", "name"},
                        [&](int64_t machine, int64_t guest, int64_t pid, int64_t stream, std::string_view name) {
                          const uint64_t key = (static_cast<uint64_t>(machine) << 32U) |
                                               (static_cast<uint64_t>(guest) << 24U) | static_cast<uint64_t>(pid);
                          if (const Places::Process* process = places.findProcess(key))
                            places.nameStream(*process, stream, name);
                        });
  from.database.forEach("TARGET_INFO_GPU", {"id", "name", "smCount", "totalMemory"},
                        [&](int64_t id, std::string_view name, Cell units, Cell bytes) {
                          Device* device = places.findGpu(id);
                          if (device == nullptr) return;
                          device->model = validUtf8(name);
                          device->computeUnits = units;
                          device->memoryBytes = bytes;
                        });
}

void readHeader(Export& from) {
  ProfileBuilder& builder = from.assembly.builder;
  bool normalised = false;
  for (const char* table : {"META_DATA_EXPORT", "EXPORT_META_DATA"}) {
    from.database.forEach(table, {"name", "value"}, [&](std::string_view name, std::string_view value) {
      if (name == "EXPORT_PRODUCT_VERSION") builder.addFact("Exported by nsys", validUtf8(value));
      normalised = normalised || (name == "EXPORT_PARAM_TIME_NORMALIZE" && lowered(value) == "true");
    });
  }
  from.database.forEach("TARGET_INFO_SESSION_START_TIME", {"utcEpochNs"},
                        [&](Cell epoch) { builder.clock().epochNs = normalised ? 0 : epoch; });
}

// Sound captures have warnings too, about side processes. So they are shown only to explain missing work.
std::string diagnosticsOf(Export& from) {
  constexpr int64_t kWarning = 2;
  constexpr size_t kMost = 3;
  std::set<std::string> texts;
  from.database.forEach("DIAGNOSTIC_EVENT", {"severity", "text"}, [&](int64_t severity, std::string_view text) {
    const bool bearsOnIt = contains(text, "CUDA") || contains(text, "CUPTI");
    if (severity >= kWarning && bearsOnIt && texts.size() < kMost)
      texts.insert(truncated(printable(text.substr(0, text.find('\n'))), 200));
  });
  return texts.empty() ? "" : fmt::format(" Nsight noted: {}", fmt::join(texts, " "));
}

}  // namespace

bool isIn(const Database& database) {
  const auto& tables = database.tables();
  return tables.contains("StringIds") &&
         std::ranges::any_of(std::array{"META_DATA_EXPORT", "EXPORT_META_DATA", "CUPTI_ACTIVITY_KIND_KERNEL",
                                        "CUPTI_ACTIVITY_KIND_RUNTIME", "NVTX_EVENTS"},
                             [&](const char* table) { return tables.contains(table); });
}

absl::Status read(Database& database, RowArguments& arguments, Assembly& assembly) {
  Export from{database, arguments, assembly};
  database.forEach("StringIds", {"id", "value"},
                   [&](int64_t id, std::string_view value) { from.strings.add(id, value); });
  from.strings.seal();
  readDeviceWork(from);
  readCalls(from);
  readRanges(from);
  if (assembly.isEmpty())
    return errorWithAdvice("is an export of Nsight Systems without CUDA or NVTX events",
                           "Capture with `nsys profile -t cuda,nvtx`." + diagnosticsOf(from));
  readSeries(from);
  readNames(from);
  readHeader(from);
  if (!assembly.places.hasDeviceWork())
    assembly.builder.warn("The capture has no work of a GPU." + diagnosticsOf(from));
  if (assembly.nccl.lackSizes())
    assembly.builder.addFact("Sizes of collectives", "not exported; add --include-json true to nsys export");
  return absl::OkStatus();
}

}  // namespace opscope::nsys
