#include "model/import/snapshot/snapshot_importer.h"

#include <fmt/format.h>

#include "model/base/errors.h"
#include "model/import/chrome/conventions.h"
#include "model/import/chrome/span_matcher.h"
#include "model/import/snapshot/devices.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::snapshot {
namespace {

Confidence sniff(std::string_view prefix) {
  const std::string_view start = prefix.substr(0, 64);
  const bool isPickle = start.size() > 2 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5;
  const auto has = [&](std::string_view key) { return contains(start, key); };
  return isPickle && std::ranges::any_of(std::array{"segments", "device", "allocator_settings", "external_annotations"},
                                         has)
             ? Confidence::Certain
             : Confidence::No;
}

// Only where it changes.
void addSeries(ProfileBuilder& builder, GroupId group, const Heap& heap, const std::vector<int64_t>& bytes,
               bool inUse) {
  Series& series = builder.addSeries(group, fmt::format("{} memory {}", heap.name, inUse ? "allocated" : "reserved"));
  series.unit = Unit::Bytes;
  series.plotHint = PlotHint::Memory;
  if (inUse) series.role = Series::Role::MemoryInUse;
  for (Moment moment = 0; moment <= heap.last(); ++moment) {
    if (moment == 0 || moment == heap.last() || bytes[moment] != bytes[moment - 1])
      series.samples.push_back({heap.timeOf(moment), static_cast<double>(bytes[moment])});
  }
}

// They name no thread, so they are spans. Those that are older than the entries are left out.
void addAnnotations(Pickle& pickle, Value list, TimeRange range, ProfileBuilder& builder) {
  const std::array keys = {pickle.key("name"), pickle.key("stage"), pickle.key("time_us")};
  TrackDraft& track = builder.addTrack(builder.addGroup({"Host"}), "Annotations");
  absl::flat_hash_map<uint64_t, OpId> ops;
  std::vector<chrome::SpanMark> marks;
  int64_t starts = 0;
  pickle.forEachItem(list, [&](Value item) {
    const auto [name, stage, us] = pickle.pick(item, keys);
    const bool begins = pickle.textOf(stage) == "START";
    starts += begins ? 1 : 0;
    if (!range.valid()) return;
    const Ticks time =
        std::clamp<int64_t>(pickle.numberOf(us).value_or(0), range.begin / 1000, range.end / 1000) * 1000;
    marks.push_back({.time = time,
                     .key = name.payload(),
                     .track = begins ? &track : nullptr,
                     .slice = static_cast<uint32_t>(track.slices.size())});
    if (!begins) return;
    const auto [op, isNew] = ops.try_emplace(name.payload());
    if (isNew)
      op->second =
          builder.addOp(chrome::inForm({validUtf8(pickle.textOf(name)), "user_annotation"}, chrome::Form::Async));
    track.slices.append({time, 0, op->second});
  });
  chrome::matchSpans(std::move(marks), [&](const chrome::SpanMark* begin, const chrome::SpanMark* end) {
    if (begin == nullptr) return;
    const Ticks length = (end != nullptr ? end->time : range.end) - begin->time;
    track.slices[begin->slice].length = length > 0 ? length : SliceDraft::kDropped;
  });
  if (starts > 0) builder.addFact("Annotations", std::to_string(starts));
}

void addSettings(Pickle& pickle, Value settings, ProfileBuilder& builder) {
  const auto [text, mostSplit] =
      pickle.pick(settings, std::array{pickle.key("PYTORCH_CUDA_ALLOC_CONF"), pickle.key("max_split_size")});
  builder.addFact("Allocator settings", validUtf8(pickle.textOf(text)));
  if (pickle.numberOf(mostSplit) > 0 || contains(pickle.textOf(text), "roundup_power2"))
    builder.warn(
        "The allocator's settings change how it rounds, so the sizes of blocks before the dump are estimates.");
}

absl::Status read(Input& input, ImportTarget& target) {
  absl::StatusOr<Pickle> pickle = Pickle::read(input);
  if (!pickle.ok()) return pickle.status();
  const Value root = pickle->root();
  const auto [segments, traces, annotations, settings] =
      pickle->pick(root, std::array{pickle->key("segments"), pickle->key("device_traces"),
                                    pickle->key("external_annotations"), pickle->key("allocator_settings")});
  Devices devices(*pickle);
  devices.addSegments(root.kind() == Value::Kind::List ? root : segments);
  devices.addTraces(traces);
  int64_t contradictions = 0;
  std::vector<Heap> heaps = std::move(devices).replay(contradictions);
  if (heaps.empty()) {
    return errorWithAdvice(
        segments == Value() ? "is a Python pickle, but no memory snapshot"
                            : "is a memory snapshot in which no device holds memory",
        "Call torch.cuda.memory._record_memory_history() before the model runs, and _dump_snapshot(path) after it.");
  }

  ProfileBuilder& builder = target.builder();
  TimeRange range = TimeRange::none();
  for (const Heap& heap : heaps) {
    if (heap.times.empty()) continue;
    range.extend({heap.times.front(), heap.times.back()});
    const GroupId group = builder.addGroup({heap.name, Side::Device});
    addSeries(builder, group, heap, heap.live, true);
    addSeries(builder, group, heap, heap.reserved, false);
    builder.clock().epochNs = 0;
  }
  addAnnotations(*pickle, annotations, range, builder);
  addSettings(*pickle, settings, builder);
  if (std::ranges::all_of(heaps, [](const Heap& heap) { return heap.last() <= 1; }))
    builder.warn(
        "It has no history, only the state at the dump. Call torch.cuda.memory._record_memory_history() before the "
        "model runs.");
  if (contradictions > 0)
    builder.warn(fmt::format("The history contradicts itself or the final blocks for {}, so the sums may be too high.",
                             countOf(contradictions, "allocation")));
  for (Heap& heap : heaps) builder.addHeap(std::move(heap));
  return absl::OkStatus();
}

}  // namespace

Importer importer() { return {"torch-memory", "PyTorch memory snapshot", sniff, read}; }

}  // namespace opscope::snapshot
