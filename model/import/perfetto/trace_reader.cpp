#include "model/import/perfetto/trace_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/text/numbers.h"

namespace opscope::perfetto {

TraceReader::TraceReader(ProfileBuilder& builder, std::shared_ptr<SpilledArguments> arguments)
    : arguments_(std::move(arguments)),
      assembly_(builder, arguments_),
      tracks_(assembly_),
      slices_(assembly_, tracks_, texts_, arguments_.get()) {}

Sequence& TraceReader::sequenceOf(uint64_t id) {
  if (lastSequence_.second != nullptr && lastSequence_.first == id) return *lastSequence_.second;
  std::unique_ptr<Sequence>& own = sequences_[id];
  if (!own) {
    requireAtMost(sequences_.size(), limits::kTracks, "sequences of packets");
    own = std::make_unique<Sequence>();
  }
  lastSequence_ = {id, own.get()};
  return *own;
}

void TraceReader::add(const Packet& packet) {
  constexpr Ticks kYear2001 = 1'000'000'000'000'000'000;
  Sequence& sequence = sequenceOf(packet.sequence);
  const std::string_view message = packet.content.bytes;
  const uint32_t kind = packet.content.number;
  if (!sequence.update(packet, texts_)) {
    ++unreadable_;
    return;
  }
  if (kind == kClocks) return clocks_.addSnapshot(message, sequence.clocks);
  if (kind == kTrack) tracks_.describe(message);
  if (kind == kStatistics) addStatistics(message);
  if (kind == kFtrace) addFtrace(message, sequence);

  const bool isEvent = kind == kTrackEvent || kind == kRenderStage || kind == kGpuCounters;
  const uint64_t clock = packet.clock.value_or(sequence.defaultClock);
  // Any packet advances a clock that counts from the one before.
  const std::optional<Ticks> time = packet.timestamp && (isEvent || sequence.clocks.contains(clock))
                                        ? clocks_.timeOf(*packet.timestamp, clock, sequence.clocks)
                                        : std::nullopt;
  if (!isEvent) return;
  if (!time || !Assembly::isUsable(*time)) return assembly_.noteUnusable();
  hasUnixTimes_ = *time > kYear2001;
  if (kind == kTrackEvent) addTrackEvent(packet, *time, sequence);
  if (kind == kRenderStage) addRenderStage(message, *time, sequence);
  if (kind == kGpuCounters) addGpuCounters(message, *time, sequence);
}

void TraceReader::addEnd(Lane& lane, Ticks time) {
  lane.ends.append({time, static_cast<uint32_t>(tracks_.draftOf(lane).slices.size())});
}

void TraceReader::addSample(Lane& lane, Sample sample, uint64_t generation) {
  if (lane.restarts.empty() || lane.restarts.back().second != generation)
    lane.restarts.emplace_back(lane.samples.size(), generation);
  lane.samples.push_back(sample);
  hasSamples_ = true;
}

// A buffer's counts of the chunks that were overwritten, and discarded.
void TraceReader::addStatistics(std::string_view message) {
  forEachField(message, [&](const WireField& buffer) {
    if (!buffer.isBytes(1)) return;
    forEachField(buffer.bytes, [&](const WireField& field) {
      bufferWasFull_ = bufferWasFull_ || ((field.isVarint(3) || field.isVarint(18)) && field.value > 0);
    });
  });
}

bool TraceReader::finish() {
  if (assembly_.isEmpty() && !hasSamples_) return false;
  ProfileBuilder& builder = assembly_.builder;
  closeAtraceSpans();
  tracks_.finish();
  assembly_.finish(DeviceKind::Unknown);
  builder.clock().epochNs = hasUnixTimes_ ? 0 : clocks_.epochNs();
  if (unknown_ > 0)
    builder.warn(fmt::format("Skipped events of kinds that are not shown, such as Chrome's legacy ones ({}).",
                             countOf(unknown_, "event")));
  if (bufferWasFull_)
    builder.warn("The trace's buffer was full, so events are missing. Capture less, or with a larger buffer.");
  if (std::ranges::any_of(sequences_, [](const auto& entry) { return entry.second->lostPackets; })) {
    builder.warn(fmt::format(
        "Packets were dropped while recording, so events are missing{}.",
        unreadable_ == 0 ? "" : fmt::format("; {} after them could not be read", countOf(unreadable_, "packet"))));
  }
  if (clocks_.mixed())
    builder.warn(
        "Events are on clocks that the file does not relate in time, so their tracks may be shifted against each "
        "other.");
  return true;
}

}  // namespace opscope::perfetto
