#include "model/import/iree/iree_importer.h"

#include <fmt/format.h>

#include "model/base/errors.h"
#include "model/import/iree/device_metrics.h"
#include "model/import/iree/memory_balances.h"
#include "model/import/iree/queues.h"
#include "model/import/tally.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::iree {
namespace {

class BundleReader {
 public:
  explicit BundleReader(ProfileBuilder& builder) : builder_(builder) {}

  void addFrame(const Frame& frame) {
    const std::string name = validUtf8(frame.name);
    if (frame.is(Frame::Type::SessionBegin)) {
      ++sessions_;
      ++unfinished_;
      lastDriver_ = name;
    } else if (frame.is(Frame::Type::SessionEnd)) {
      --unfinished_;
      const uint32_t status = frame.header[frame_header::kStatus];
      if (status != 0)
        builder_.warn(fmt::format("Session {} of {} failed: {}.", frame.session(), name, statusName(status)));
    } else if (frame.is(Frame::Type::Chunk)) {
      if ((frame.header[frame_header::kChunkFlags] & 1) != 0) {
        Loss& loss = losses_[validUtf8(frame.contentType)];
        loss.count += static_cast<int64_t>(std::min<uint64_t>(frame.header[frame_header::kDropped], UINT32_MAX));
        loss.uncounted = loss.uncounted || frame.header[frame_header::kDropped] == 0;
      }
      addChunk(frame, name);
    }
  }

  bool hasEvents() const { return hasEvents_; }

  void finish(const std::shared_ptr<const ArgumentSource>& arguments) {
    queues_.finish(ops_, counters_, arguments);
    counters_.finish(ops_);
    metrics_.finish();
    memory_.finish();
    builder_.preferSections({{Section::DeviceOps, Section::HostOps}, {Section::Untimed}});
    if (sessions_ > 1) builder_.addFact("Sessions", formatCount(sessions_));
    for (const auto& [kind, loss] : losses_) {
      const std::string amount =
          loss.count == 0 ? "records" : (loss.uncounted ? "over " : "") + countOf(loss.count, "record");
      builder_.warn(fmt::format(
          "IREE dropped {} of {}, so counts and totals are too low. Set --device_profiling_flush_interval_ms.", amount,
          kind));
    }
    if (unfinished_ > 0)
      builder_.warn(fmt::format("{} never ended, so the last records are missing.", countOf(unfinished_, "session")));
    if (damaged_.count > 0) builder_.warn(damaged_.warning("Skipped damaged records", "place"));
    if (ops_.unrecordedFunctions() > 0) {
      builder_.warn(fmt::format("The bundle has no name for {}.", countOf(ops_.unrecordedFunctions(), "function")));
    }
  }

 private:
  struct Loss {
    int64_t count = 0;
    bool uncounted = false;
  };

  // Steps by each record's own length, since later versions make records longer.
  template <typename Add>
  void forEachRecord(const Frame& frame, size_t fixedSize, Add add) {
    for (Record rest = frame.payload; !rest.bytes.empty();) {
      const size_t length = rest.bytes.size() < fixedSize ? 0 : rest[kRecordLength];
      if (length < fixedSize || length > rest.bytes.size()) return damaged_.note(rest.offset);
      add(Record{rest.bytes.substr(0, length), rest.offset});
      rest = {rest.bytes.substr(length), rest.offset + length};
    }
  }

  // Other kinds are passed over. Relationships are among them: they repeat what the submission ids say.
  void addChunk(const Frame& frame, const std::string& name) {
    const auto on = [&](std::string_view type, size_t fixedSize, auto add) {
      if (frame.contentType == type) forEachRecord(frame, fixedSize, add);
    };
    const auto onEvents = [&](std::string_view type, size_t fixedSize, auto add) {
      on(type, fixedSize, [&](const Record& record) {
        hasEvents_ = true;
        if (!add(record)) damaged_.note(record.offset);
      });
    };
    const auto onSpans = [&](std::string_view type, size_t fixedSize, SpanKind kind) {
      onEvents(type, fixedSize, [&](const Record& record) {
        queues_.add(kind, record, frame);
        return true;
      });
    };
    on("devices", device::kSize,
       [&](const Record& record) { devices_[record[device::kOrdinal]].driver = name.empty() ? lastDriver_ : name; });
    for (const char* type : {"executable-functions", "executable-exports"}) {
      on(type, function::kSize, [&](const Record& record) { ops_.addFunction(record); });
    }
    on("clock-correlations", correlation::kSize,
       [&](const Record& record) { devices_[record[correlation::kDevice]].clock.add(record); });
    on("counters", counter::kSize, [&](const Record& record) { counters_.addCounter(record); });
    on("device-metric-sources", metric_source::kSize, [&](const Record& record) { metrics_.addSource(record); });
    on("device-metric-descriptors", metric_descriptor::kSize,
       [&](const Record& record) { metrics_.addDescriptor(record); });
    onSpans("dispatch-events", dispatch::kSize, SpanKind::Dispatch);
    onSpans("queue-device-events", device_event::kSize, SpanKind::DeviceEvent);
    onSpans("host-execution-events", host_span::kSize, SpanKind::HostSpan);
    onSpans("command-region-events", region::kSize, SpanKind::Region);
    onSpans("queue-events", queue_event::kSize, SpanKind::Submission);
    onEvents("memory-events", memory_event::kSize, [&](const Record& record) { return memory_.add(record); });
    onEvents("counter-samples", counter_sample::kSize,
             [&](const Record& record) { return counters_.addSample(record, frame.session()); });
    onEvents("device-metric-samples", metric_sample::kSize,
             [&](const Record& record) { return metrics_.addSample(record); });
  }

  ProfileBuilder& builder_;
  Devices devices_{builder_};
  OpTable ops_{builder_};
  Queues queues_{builder_, devices_};
  HardwareCounters counters_{builder_, devices_};
  DeviceMetrics metrics_{builder_, devices_};
  MemoryBalances memory_{builder_, devices_};
  std::string lastDriver_;
  int64_t sessions_ = 0;
  int64_t unfinished_ = 0;
  std::map<std::string, Loss> losses_;
  Tally damaged_;
  bool hasEvents_ = false;
};

Confidence sniff(std::string_view prefix) { return prefix.starts_with(kMagic) ? Confidence::Certain : Confidence::No; }

absl::Status read(Input& input, ImportTarget& target) {
  std::shared_ptr<const ArgumentSource> arguments;
  if (target.inspectable()) {
    const auto file = input.keep();
    if (!file.ok()) return file.status();
    arguments = std::make_shared<RecordArguments>(*file);
  }
  BundleReader reader(target.builder());
  const auto stopped = forEachFrame(input, [&](const Frame& frame) { reader.addFrame(frame); });
  if (!stopped.ok()) return stopped.status();
  if (!reader.hasEvents()) {
    return errorWithAdvice(
        stopped->empty() ? "is an IREE bundle without events" : *stopped + ", before its first event",
        "Capture with --device_profiling_mode=queue-events,host-execution on a CPU, or "
        "queue-events,dispatch-events on a GPU, and let the program end by itself.");
  }
  if (!stopped->empty())
    target.builder().warn(fmt::format("The bundle {}; only what comes before was read.", *stopped));
  reader.finish(arguments);
  return absl::OkStatus();
}

}  // namespace

Importer importer() { return {"iree", "IREE profile bundle", sniff, read}; }

}  // namespace opscope::iree
