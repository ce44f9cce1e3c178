#include "model/import/iree/arguments.h"

#include <fmt/format.h>

#include <array>

#include "model/import/iree/records.h"
#include "model/text/numbers.h"

namespace opscope::iree {
namespace {

// Leaves out the fields that are absent.
struct Lister {
  void add(const char* name, U64 field) {
    if (record[field] != 0) list.push_back({name, std::to_string(record[field])});
  }
  void add(const char* name, U32 field) {
    if (record[field] != kNoOrdinal) list.push_back({name, std::to_string(record[field])});
  }
  void addGrid(const char* name, U32 x) {
    if (record[x] == 0) return;
    list.push_back({name, fmt::format("{}×{}×{}", record[x], record[U32{x.offset + 4}], record[U32{x.offset + 8}])});
  }

  Record record;
  std::vector<Property> list;
};

void listDispatch(Lister& out) {
  using namespace dispatch;
  out.addGrid("workgroups", kWorkgroups);
  out.addGrid("workgroup size", kWorkgroupSize);
  out.add("submission", kSubmission);
  out.add("command buffer", kCommandBuffer);
  out.add("command", kCommand);
  out.add("executable", kExecutable);
  out.add("start tick", kStart);
  out.add("end tick", kEnd);
}

void listDeviceEvent(Lister& out) {
  using namespace device_event;
  out.add("bytes", kBytes);
  out.add("operations", kOperations);
  out.add("submission", kSubmission);
  out.add("command buffer", kCommandBuffer);
}

void listHostSpan(Lister& out) {
  using namespace host_span;
  out.addGrid("workgroups", kWorkgroups);
  out.add("tiles", kTiles);
  if (const int64_t ns = out.record[kTileSum]; ns > 0)
    out.list.push_back({"tile time", formatDuration(static_cast<double>(ns))});
  out.add("bytes", kBytes);
  out.add("submission", kSubmission);
  out.add("command buffer", kCommandBuffer);
  out.add("command", kCommand);
  out.add("executable", kExecutable);
  if (out.record[kStatus] != kNoOrdinal) out.list.push_back({"status", statusName(out.record[kStatus])});
}

void listRegion(Lister& out) {
  using namespace region;
  out.add("region", kIndex);
  out.add("commands", kCommands);
  out.add("tiles", kTiles);
  out.add("workers", kWorkers);
  out.add("submission", kSubmission);
  out.add("command buffer", kCommandBuffer);
}

void listSubmission(Lister& out) {
  using namespace queue_event;
  constexpr std::array kStrategies = {"none", "inline", "device barrier", "deferred in software"};
  out.add("submission", kSubmission);
  out.add("command buffer", kCommandBuffer);
  out.add("bytes", kBytes);
  out.add("operations", kOperations);
  out.add("waits", kWaits);
  out.add("signals", kSignals);
  const uint32_t strategy = out.record[kWaitStrategy];
  out.list.push_back({"waits by", strategy < kStrategies.size() ? kStrategies[strategy] : std::to_string(strategy)});
}

}  // namespace

std::string statusName(uint32_t code) {
  constexpr std::array kNames = {
      "OK",        "cancelled",       "unknown",           "invalid argument",   "deadline exceeded",
      "not found", "already exists",  "permission denied", "resource exhausted", "failed precondition",
      "aborted",   "out of range",    "unimplemented",     "internal",           "unavailable",
      "data loss", "unauthenticated", "deferred",          "incompatible"};
  return code < kNames.size() ? kNames[code] : fmt::format("status {}", code);
}

absl::StatusOr<std::vector<Property>> RecordArguments::read(uint64_t locator) const {
  // In the order of SpanKind.
  constexpr std::array kListers = {listDispatch, listDeviceEvent, listHostSpan, listRegion, listSubmission};
  std::string bytes(region::kSize, '\0');  // The largest.
  if (!file_->unchanged() || !file_->readAt(locator >> 3, bytes).ok()) return noLongerAvailable();
  Lister lister{{bytes}, {}};
  kListers[locator & 7](lister);
  return std::move(lister.list);
}

}  // namespace opscope::iree
