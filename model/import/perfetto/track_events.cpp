#include "model/import/perfetto/trace_reader.h"

namespace opscope::perfetto {
namespace {

enum Type : uint8_t { kBegin = 1, kEnd, kInstant, kCounter };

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

void TraceReader::addTrackEvent(std::string_view message, Ticks time, const Sequence& sequence) {
  uint64_t type = 0;
  uint64_t uuid = sequence.defaultTrack;
  double value = 0;
  std::string categories;  // Only if there are several.
  event_.clear();
  const auto addCategory = [&](TextId category) {
    if (event_.category == 0) {
      event_.category = category;
    } else if (category != 0) {
      categories.append(",").append(texts_[category]);
    }
  };
  forEachField(message, [&](const WireField& field) {
    switch (field.number) {
      case 3:
        return forEachNumber(field, WireType::Varint,
                             [&](uint64_t id) { addCategory(sequence.textOf(Sequence::kCategories, id)); });
      case 4:
        return event_.annotations.push_back(annotationOf(field.bytes, sequence, texts_));
      case 9:
        type = field.value;
        break;
      case 10:
        event_.name = sequence.textOf(Sequence::kEventNames, field.value);
        break;
      case 11:
        uuid = field.value;
        break;
      case 22:
        return addCategory(texts_.intern(field.bytes));
      case 23:
        event_.name = texts_.intern(field.bytes);
        break;
      case 30:
        value = static_cast<double>(field.signedValue());
        break;
      case 44:
        value = field.realValue();
        break;
      case 3000:  // PyTorch's list of what a call launched.
        forEachField(field.bytes, [&](const WireField& ids) {
          if (ids.number == 1)
            forEachNumber(ids, WireType::Varint, [&](uint64_t id) { event_.gpuEvents.push_back(id); });
        });
        break;
      default:
        break;
    }
  });
  if (type < kBegin || type > kCounter) {
    ++unknown_;
    return;
  }
  if (!categories.empty()) event_.category = texts_.intern(texts_[event_.category] + categories);

  Lane& lane = tracks_.lane(Tracks::Kind::Described, uuid);
  if (type == kCounter) return addSample(lane, {time, value}, sequence.clearings);
  event_.kind = type == kInstant ? SliceEvent::Kind::Instant : SliceEvent::Kind::Begin;
  event_.start = time;
  if (type == kEnd) addEnd(lane, time);
  if ((type == kEnd || slices_.add(event_, lane, sequence)) && arguments_)
    addFlows(message, *lane.draft, time, type != kEnd);
}

}  // namespace opscope::perfetto
