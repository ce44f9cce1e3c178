#include "model/import/iree/queues.h"

#include <fmt/format.h>

#include "model/base/cancellation.h"
#include "model/text/numbers.h"

namespace opscope::iree {
namespace {

constexpr auto kDispatchType = static_cast<uint32_t>(Operation::Dispatch);

enum class Lane : uint8_t { Work, Spans, Submissions };

}  // namespace

Queues::Log& Queues::logFor(const Key& key) {
  if (lastLog_ == nullptr || lastLog_->first != key) lastLog_ = &*logs_.try_emplace(key).first;
  return lastLog_->second;
}

void Queues::add(SpanKind kind, const Record& record, const Frame& frame) {
  const auto bitsOf = [&](I64 field) { return record[U64{field.offset}]; };
  const auto logOf = [&](U32 device, U32 queue) -> Log& {
    return logFor({record[device], record[queue], frame.session()});
  };
  const auto append = [&](Log& log, const Span& span) { log.spans[static_cast<size_t>(kind)].append(span); };
  if (kind == SpanKind::Dispatch) {
    using namespace dispatch;
    Log& log = logFor({frame.header[frame_header::kDevice], frame.header[frame_header::kQueue], frame.session()});
    log.hasDispatches = true;
    append(log, {record[kStart],
                 record[kEnd],
                 record[kSubmission],
                 record[kEvent],
                 record.offset,
                 {record[kExecutable], record[kFunction]},
                 kDispatchType,
                 false});
  } else if (kind == SpanKind::DeviceEvent) {
    using namespace device_event;
    append(logOf(kDevice, kQueue),
           {record[kStart], record[kEnd], record[kSubmission], 0, record.offset, {}, record[kType], false});
  } else if (kind == SpanKind::HostSpan) {
    using namespace host_span;
    Log& log = logOf(kDevice, kQueue);
    const bool isDispatch = record[kType] == kDispatchType;
    const bool inner = record.hasBit(kFlags, kFromCommandBuffer);
    if (isDispatch && inner && record[kCommandBuffer] == 0) log.recordedTwice.insert(record[kSubmission]);
    log.hasDispatches = log.hasDispatches || isDispatch;
    append(log, {bitsOf(kStart),
                 bitsOf(kEnd),
                 record[kSubmission],
                 0,
                 record.offset,
                 {record[kExecutable], record[kFunction]},
                 record[kType],
                 isDispatch && !inner});
  } else if (kind == SpanKind::Region) {
    using namespace region;
    append(logOf(kDevice, kQueue), {bitsOf(kStart), bitsOf(kEnd), 0, 0, record.offset, {}, 0, false});
  } else {
    using namespace queue_event;
    append(logOf(kDevice, kQueue), {bitsOf(kSubmit),
                                    std::max(bitsOf(kSubmit), bitsOf(kReady)),
                                    record[kSubmission],
                                    0,
                                    record.offset,
                                    {},
                                    record[kType],
                                    false});
  }
}

// Puts spans on tracks, a log at a time.
class Queues::Placer {
 public:
  Placer(Queues& queues, OpTable& ops, HardwareCounters& counters, std::shared_ptr<const ArgumentSource> arguments)
      : builder_(queues.builder_),
        devices_(queues.devices_),
        ops_(ops),
        counters_(counters),
        arguments_(std::move(arguments)) {}

  void place(const Key& key, Log& log, bool hasDispatches) {
    key_ = key;
    device_ = &devices_[key.device];
    extent_ = &sessions_[key.device].try_emplace(key.session, TimeRange::none()).first->second;
    hasDispatches_ = hasDispatches;
    lanes_ = {};
    ++logNumber_;
    const auto spansOf = [&](SpanKind kind) -> Column<Span>& { return log.spans[static_cast<size_t>(kind)]; };
    hasSubmissions_ = !spansOf(SpanKind::Submission).empty();
    placeDeviceSpans(SpanKind::Dispatch, spansOf(SpanKind::Dispatch));
    placeDeviceSpans(SpanKind::DeviceEvent, spansOf(SpanKind::DeviceEvent));
    for (const Span& span : spansOf(SpanKind::HostSpan)) {
      placeHostSpan(span, span.type == kDispatchType && !(span.direct && log.recordedTwice.contains(span.submission)));
    }
    for (const Span& span : spansOf(SpanKind::Region)) {
      if (const auto range = hostRangeOf(span)) put(Lane::Spans, SpanKind::Region, span, *range, ops_.region());
    }
    for (const Span& span : spansOf(SpanKind::Submission)) placeSubmission(span);
    log = {};
  }

  void finish() {
    for (const auto& [device, sessions] : sessions_) {
      if (sessions.size() < 2) continue;
      TrackDraft& track = builder_.addTrack(devices_[device].group, "Sessions");
      track.sortIndex = -1;
      for (const auto& [number, extent] : sessions) {
        if (extent.valid()) track.slices.append({extent.begin, extent.length(), ops_.session(number)});
      }
    }
    for (const auto& [device, count] : unfitted_) {
      builder_.warn(
          fmt::format("Device {} has no clock fit, so {} are not on the timeline. Its dispatches are listed in ticks, "
                      "as runs without a time.",
                      device, countOf(count, "span")));
    }
    if (invalid_ > 0)
      builder_.warn(fmt::format("No time is counted for {} without a valid start and end.", countOf(invalid_, "span")));
  }

 private:
  std::optional<TimeRange> hostRangeOf(const Span& span) {
    const TimeRange range{std::bit_cast<Ticks>(span.start), std::bit_cast<Ticks>(span.end)};
    if (range.valid() && isUsable(range.begin) && isUsable(range.end)) return range;
    ++invalid_;
    return std::nullopt;
  }

  std::optional<TimeRange> deviceRangeOf(const Span& span) {
    const bool valid = span.start != 0 && span.end >= span.start;
    if (valid && !device_->clock.exists()) {
      ++unfitted_[key_.device];
      return std::nullopt;
    }
    const auto start = valid ? device_->clock.hostTimeOf(span.start) : std::nullopt;
    const auto length = start ? device_->clock.lengthOf(span.end - span.start) : std::nullopt;
    if (length && isUsable(*start + *length)) return TimeRange{*start, *start + *length};
    ++invalid_;
    return std::nullopt;
  }

  void placeDeviceSpans(SpanKind kind, Column<Span>& spans) {
    if (!std::ranges::is_sorted(spans, {}, &Span::start)) std::ranges::stable_sort(spans, {}, &Span::start);
    uint64_t lastEndTick = 0;
    Ticks lastEnd = 0;
    for (const Span& span : spans) {
      auto range = deviceRangeOf(span);
      if (range) {
        // Places and lengths come from two clocks, whose difference must not make neighbours overlap.
        const Ticks shift = span.start >= lastEndTick ? std::max<Ticks>(lastEnd - range->begin, 0) : 0;
        if (isUsable(range->end + shift)) range = {range->begin + shift, range->end + shift};
        lastEndTick = span.end;
        lastEnd = range->end;
      }
      if (kind == SpanKind::Dispatch) {
        placeDispatch(span, range);
      } else if (range) {
        const OpId op = ops_.operation(span.type, Side::Device, hasDispatches_);
        put(builder_.op(op).leaf ? Lane::Work : Lane::Spans, kind, span, *range, op);
      }
    }
  }

  void placeDispatch(const Span& span, std::optional<TimeRange> range) {
    HardwareCounters::Values counted = counters_.take({key_.session, key_.device, key_.queue, span.event});
    const OpId op =
        ops_.dispatch(key_.device, span.function, Side::Device, range ? Section::DeviceOps : Section::Untimed);
    if (range) {
      TrackDraft& track = put(Lane::Work, SpanKind::Dispatch, span, *range, op);
      for (const MeasuredSum& one : counted) track.readings.append({track.lastSlice(), one.measure, one.value});
      return;
    }
    if (span.start != 0 && span.end >= span.start) {
      counted.emplace_back(builder_.addMeasure({"Ticks", Unit::Count, Measure::Kind::Counter,
                                                "Of the device's clock, whose rate is unknown"}),
                           static_cast<double>(span.end - span.start));
    }
    builder_.addAggregate({.op = op, .count = 1, .readings = std::move(counted)});
  }

  void placeHostSpan(const Span& span, bool isRun) {
    const auto range = hostRangeOf(span);
    if (!range && !isRun) return;
    const OpId op =
        isRun ? ops_.dispatch(key_.device, span.function, Side::Host, range ? Section::HostOps : Section::Untimed)
              : ops_.operation(span.type, Side::Host, hasDispatches_);
    if (range) {
      put(Lane::Work, SpanKind::HostSpan, span, *range, op);
    } else {
      builder_.addAggregate({op, 1});
    }
  }

  // A submission is an instant. Its time until it is ready is spent waiting, not running.
  void placeSubmission(const Span& span) {
    const auto range = hostRangeOf(span);
    if (!range) return;
    put(Lane::Submissions, SpanKind::Submission, span, {range->begin, range->begin}, ops_.submission(span.type));
    if (range->length() > 0)
      trackOf(Lane::Submissions).slices.append({range->begin, range->length(), ops_.dependencyWait()});
  }

  TrackDraft& put(Lane lane, SpanKind kind, const Span& span, TimeRange range, OpId op) {
    TrackDraft& track = trackOf(lane);
    track.slices.append({range.begin, range.length(), op});
    if (arguments_) track.locateLastSlice(locatorOf(kind, span.offset));
    extent_->extend(range);
    stopIfCancelled(track.slices.size());
    if (span.submission != 0 && hasSubmissions_) {
      track.linkLastSlice((logNumber_ << 40) ^ span.submission,
                          kind == SpanKind::Submission ? Link::Role::Launch : Link::Role::Launched);
    }
    return track;
  }

  TrackDraft& trackOf(Lane lane) {
    TrackDraft*& cached = lanes_[static_cast<size_t>(lane)];
    if (cached != nullptr) return *cached;
    TrackDraft*& track = tracks_[{key_.device, key_.queue, lane}];
    if (track == nullptr) {
      const char* spans = device_->hasTicks ? " spans" : " regions";
      const char* suffix = lane == Lane::Work ? "" : (lane == Lane::Spans ? spans : " submissions");
      track = &builder_.addTrack(device_->group,
                                 (key_.queue == kNoOrdinal ? "Queue" : fmt::format("Queue {}", key_.queue)) + suffix);
      track->sortIndex = static_cast<int64_t>(lane);
      track->track.arguments = arguments_;
      if (lane != Lane::Submissions) track->track.device = device_->accelerator;
    }
    return *(cached = track);
  }

  ProfileBuilder& builder_;
  Devices& devices_;
  OpTable& ops_;
  HardwareCounters& counters_;
  std::shared_ptr<const ArgumentSource> arguments_;
  std::map<std::tuple<uint32_t, uint32_t, Lane>, TrackDraft*> tracks_;
  std::map<uint32_t, std::map<uint64_t, TimeRange>> sessions_;
  std::map<uint32_t, int64_t> unfitted_;
  int64_t invalid_ = 0;
  // Of the log in hand.
  Key key_{};
  const Devices::Entry* device_ = nullptr;
  TimeRange* extent_ = nullptr;
  std::array<TrackDraft*, 3> lanes_{};
  uint64_t logNumber_ = 0;
  bool hasDispatches_ = false;
  bool hasSubmissions_ = false;
};

void Queues::finish(OpTable& ops, HardwareCounters& counters, const std::shared_ptr<const ArgumentSource>& arguments) {
  absl::flat_hash_set<std::pair<uint32_t, uint64_t>> withDispatches;
  for (const auto& [key, log] : logs_) {
    const auto has = [&spans = log.spans](SpanKind kind) { return !spans[static_cast<size_t>(kind)].empty(); };
    devices_[key.device].hasTicks |= has(SpanKind::Dispatch) || has(SpanKind::DeviceEvent);
    if (log.hasDispatches) withDispatches.emplace(key.device, key.session);
  }
  devices_.finish();
  Placer placer(*this, ops, counters, arguments);
  for (auto& [key, log] : logs_) placer.place(key, log, withDispatches.contains({key.device, key.session}));
  placer.finish();
}

}  // namespace opscope::iree
