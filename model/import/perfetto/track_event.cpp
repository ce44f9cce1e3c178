#include "model/import/perfetto/track_event.h"

#include "model/io/wire.h"

namespace opscope::perfetto {

RawAnnotation RawAnnotation::from(std::string_view message) {
  RawAnnotation annotation{.message = message};
  forEachField(message, [&](const WireField& field) {
    if (field.isVarint(1)) annotation.name = {.id = field.value};
    if (field.isBytes(10)) annotation.name = {.text = field.bytes};
    if (field.isVarint(3) || field.isVarint(4)) annotation.number = field.signedValue();
    if (field.isBytes(6)) annotation.text = {.text = field.bytes};
    if (field.isVarint(17)) annotation.text = {.id = field.value};
  });
  return annotation;
}

void TrackEvent::clear() {
  type = 0;
  track.reset();
  value = 0;
  name = {};
  categories.clear();
  annotations.clear();
  gpuEvents.clear();
}

void TrackEvent::decode(std::string_view message) {
  forEachField(message, [&](const WireField& field) {
    switch (field.number) {
      case 3:
        return forEachNumber(field, WireType::Varint, [&](uint64_t id) { categories.push_back({.id = id}); });
      case 4:
        return annotations.push_back(RawAnnotation::from(field.bytes));
      case 9:
        type = field.value;
        break;
      case 10:
        name = {.id = field.value};
        break;
      case 11:
        track = field.value;
        break;
      case 22:
        return categories.push_back({.text = field.bytes});
      case 23:
        name = {.text = field.bytes};
        break;
      case 30:
        value = static_cast<double>(field.signedValue());
        break;
      case 44:
        value = field.realValue();
        break;
      case 3000:
        forEachField(field.bytes, [&](const WireField& ids) {
          if (ids.number == 1) forEachNumber(ids, WireType::Varint, [&](uint64_t id) { gpuEvents.push_back(id); });
        });
        break;
      default:
        break;
    }
  });
}

}  // namespace opscope::perfetto
