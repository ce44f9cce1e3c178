#include "model/import/databases/rocpd/process.h"

namespace opscope::rocpd {
namespace {

constexpr std::string_view kMarkers = "MARKER_";

std::string_view kinetoCategoryOf(std::string_view category) {
  if (category.starts_with("HIP_")) return "cuda_runtime";
  if (category.starts_with("HSA_")) return "cuda_driver";
  return category.starts_with("RCCL_") ? "rccl_api" : category;
}

class CallReader {
 public:
  explicit CallReader(Process& process)
      : process_(process),
        tables_(process.tables),
        assembly_(process.assembly),
        firstOrdering_(assembly_.orderingCalls.size()) {}

  void run() {
    readHandles();
    const RowArguments::Table rows = process_.arguments.list(tables_.named("region"), {"event_id"});
    tables_.forEachTimed("region", {"name_id"},
                         [&](int64_t rowid, const Whereabouts& at, int64_t event, Cell name, Cell, Cell) {
                           addRegion(at, event, name, {at.start, at.end, rows.locate(rowid)});
                         });
    tables_.forEachTimed("sample", {}, [&](int64_t, const Whereabouts& at, int64_t event, Cell, Cell, Cell) {
      if (const std::string_view text = tables_.messages.at(event); !text.empty())
        assembly_.addMark(threadOf(at), assembly_.ops.of({text, "user_annotation"}).id, {at.start});
    });
    for (OrderingCall& call : std::span(assembly_.orderingCalls).subspan(firstOrdering_)) {
      if (call.stream) call.stream = streamsByHandle_[*call.stream];
    }
  }

 private:
  void readHandles() {
    Interner handles;
    tables_.database.forEach(tables_.named("arg"), {"event_id", "name", "value"},
                             [&](int64_t event, std::string_view name, std::string_view value) {
                               if (name == "stream") streamHandles_.add(event, handles.intern(value));
                               if (name == "event") eventHandles_.add(event, handles.intern(value));
                             });
    streamHandles_.seal();
    eventHandles_.seal();
  }

  TrackDraft& threadOf(const Whereabouts& at) {
    if (!process_.own.pid) process_.own.pid = tables_.pidOf(at);
    return assembly_.places.thread(process_.own, tables_.tidOf(at));
  }

  void addRegion(const Whereabouts& at, int64_t eventId, Cell nameId, const Occurrence& when) {
    const Event event = tables_.events.at(eventId);
    const std::string_view category = tables_.categoryOf(event);
    const std::string_view name = tables_.strings.at(nameId);
    TrackDraft& thread = threadOf(at);
    if (category.starts_with(kMarkers)) {
      // Its name is only that of ROCTx's function.
      const std::string_view message = tables_.messages.at(eventId);
      const std::string_view text = message.empty() ? name : message;
      if (name.starts_with("roctxProcessRange")) {
        assembly_.addSpan(process_.own, text, when);
      } else {
        assembly_.addRange(process_.own, thread, text, true, when);
      }
      return;
    }
    const auto [entry, isNew] = ops_.try_emplace({nameId, event.category});
    KnownOp& op = entry->second;
    if (isNew) op = assembly_.ops.of({name, kinetoCategoryOf(category)});
    const uint64_t key = process_.own.keyOf(event.stack);
    if (!assembly_.add(thread, op, when, key)) return;
    if (op.nccl != nccl::Role::None) assembly_.nccl.add(thread, op);
    if (streamHandles_.empty() || process_.streamsByStack.empty()) return;

    const Cell stream = streamHandles_.at(eventId);
    if (const Cell launchedTo = process_.streamsByStack.at(static_cast<int64_t>(event.stack)); stream && launchedTo)
      streamsByHandle_.try_emplace(*stream, launchedTo);
    if (op.order != OrderRole::None)
      assembly_.orderingCalls.push_back(
          {op.order, process_.own.number, &thread, thread.lastSlice(), key, stream, eventHandles_.at(eventId)});
  }

  Process& process_;
  Tables& tables_;
  Assembly& assembly_;
  size_t firstOrdering_;
  absl::flat_hash_map<std::pair<Cell, int64_t>, KnownOp> ops_;
  ById<Cell> streamHandles_;  // Both by event.
  ById<Cell> eventHandles_;
  absl::flat_hash_map<int64_t, Cell> streamsByHandle_;
};

}  // namespace

void readCalls(Process& process) { CallReader(process).run(); }

}  // namespace opscope::rocpd
