#include "model/import/databases/nsys/export.h"
#include "model/text/strings.h"

namespace opscope::nsys {
namespace {

constexpr const char* kCalls = "CUPTI_ACTIVITY_KIND_RUNTIME";
constexpr int64_t kOfRuntime = 0;
constexpr int64_t kOfDriver = 1;

struct Operands {
  Cell stream;
  Cell event;
};

// "cudaLaunchKernel_v7000"
std::string_view withoutVersion(std::string_view name) {
  return contains(name, "_v") && parseNumber<uint64_t>(afterLast(name, "_v")) ? beforeLast(name, "_v") : name;
}

// By the key of their call. Its name says what it does, since syncType means something else in each version.
ById<Operands> operandsOf(Export& from) {
  const auto given = [](Cell id) { return id == UINT32_MAX ? Cell() : id; };
  ById<Operands> operands;
  for (const char* table : {"CUPTI_ACTIVITY_KIND_SYNCHRONIZATION", "CUPTI_ACTIVITY_KIND_CUDA_EVENT"}) {
    from.database.forEach(
        table, {"globalPid", "correlationId", "streamId", "eventId"},
        [&](int64_t globalPid, int64_t correlation, Cell stream, Cell event) {
          operands.add(static_cast<int64_t>(from.processOf(globalPid).keyOf(static_cast<uint64_t>(correlation))),
                       {given(stream), given(event)});
        });
  }
  operands.seal();
  return operands;
}

}  // namespace

void readCalls(Export& from) {
  Assembly& assembly = from.assembly;
  const ById<Operands> operands = operandsOf(from);
  const RowArguments::Table rows = from.arguments.list(kCalls, {"correlationId", "returnValue"});
  absl::flat_hash_map<std::pair<int64_t, int64_t>, KnownOp> ops;
  int64_t lastTid = 0;
  Places::Process* process = nullptr;
  TrackDraft* thread = nullptr;
  from.database.forEach(kCalls, {"rowid", "start", "end", "eventClass", "globalTid", "correlationId", "nameId"},
                        [&](int64_t rowid, Cell start, Cell end, int64_t eventClass, int64_t globalTid,
                            int64_t correlation, int64_t name) {
                          // The other classes repeat a call for its backtrace.
                          if (eventClass != kOfRuntime && eventClass != kOfDriver) return;
                          const auto [entry, isNew] = ops.try_emplace({name, eventClass});
                          KnownOp& op = entry->second;
                          if (isNew)
                            op = assembly.ops.of({withoutVersion(from.strings.at(name)),
                                                  eventClass == kOfDriver ? "cuda_driver" : "cuda_runtime"});
                          if (std::exchange(lastTid, globalTid) != globalTid || thread == nullptr) {
                            process = &from.processOf(globalTid);
                            thread = &assembly.places.thread(*process, Export::threadOf(globalTid));
                          }
                          const uint64_t key = process->keyOf(static_cast<uint64_t>(correlation));
                          if (!assembly.add(*thread, op, {start, end, rows.locate(rowid)}, key) ||
                              op.order == OrderRole::None || key == 0)
                            return;
                          // A wait between streams that has no row is guessed, and not taken for one that holds nothing
                          // up.
                          const Operands* own = operands.find(static_cast<int64_t>(key));
                          if (own != nullptr || (op.order == OrderRole::StreamWait && !operands.empty()))
                            assembly.orderingCalls.push_back({op.order, process->number, thread, thread->lastSlice(),
                                                              key, own != nullptr ? own->stream : Cell(),
                                                              own != nullptr ? own->event : Cell()});
                        });
}

}  // namespace opscope::nsys
