#include "model/import/perfetto/trace_reader.h"

namespace opscope::perfetto {
namespace {

enum Type : uint8_t { kBegin = 1, kEnd, kInstant, kCounter };

// Several are joined by commas.
TextId categoryOf(const TrackEvent& event, const Sequence& sequence, Interner& texts) {
  TextId first = 0;
  std::string others;
  for (const TextOrId& given : event.categories) {
    const TextId category = sequence.textOf(Sequence::kCategories, given, texts);
    if (first != 0 && category != 0) others.append(",").append(texts[category]);
    if (first == 0) first = category;
  }
  return others.empty() ? first : texts.intern(texts[first] + others);
}

// A slice passes a flow on, or ends it. Their ids were varints once.
void addFlows(std::string_view message, TrackDraft& track, Ticks time, bool onLastSlice) {
  forEachField(message, [&](const WireField& field) {
    const bool passes = field.number == 47 || field.number == 36;
    if (!passes && field.number != 48 && field.number != 42) return;
    const Link::Role role = passes ? Link::Role::Through : Link::Role::In;
    forEachNumber(field, field.number >= 47 ? WireType::Fixed64 : WireType::Varint, [&](uint64_t id) {
      if (onLastSlice) track.linkLastSlice(id, role);
      if (!onLastSlice) track.flowPoints.append({time, id, role, false});
    });
  });
}

}  // namespace

void TraceReader::addTrackEvent(const Packet& packet, Ticks time, const Sequence& sequence) {
  const TrackEvent& raw = packet.event;
  const uint64_t type = raw.type;
  if (type < kBegin || type > kCounter) {
    ++unknown_;
    return;
  }
  Lane& lane = tracks_.lane(Tracks::Kind::Described, raw.track.value_or(sequence.defaultTrack));
  if (type == kCounter) return addSample(lane, {time, raw.value}, sequence.clearings);
  if (type == kEnd) {
    addEnd(lane, time);
    if (arguments_) addFlows(packet.content.bytes, *lane.draft, time, false);
    return;
  }
  event_.clear();
  event_.name = sequence.textOf(Sequence::kEventNames, raw.name, texts_);
  event_.category = categoryOf(raw, sequence, texts_);
  for (const RawAnnotation& one : raw.annotations) event_.annotations.push_back(annotationOf(one, sequence, texts_));
  event_.gpuEvents = raw.gpuEvents;
  event_.kind = type == kInstant ? SliceEvent::Kind::Instant : SliceEvent::Kind::Begin;
  event_.start = time;
  if (slices_.add(event_, lane, sequence) && arguments_) addFlows(packet.content.bytes, *lane.draft, time, true);
}

}  // namespace opscope::perfetto
