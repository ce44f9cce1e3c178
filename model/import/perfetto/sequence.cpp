#include "model/import/perfetto/sequence.h"

namespace opscope::perfetto {
namespace {

std::optional<Sequence::Table> tableOf(uint32_t field) {
  switch (field) {
    case 1:
      return Sequence::kCategories;
    case 2:
      return Sequence::kEventNames;
    case 3:
      return Sequence::kArgumentNames;
    case 24:
      return Sequence::kGpuNames;
    case 29:
      return Sequence::kArgumentTexts;
    default:
      return std::nullopt;
  }
}

// Fields 1, 2 and 3, which several messages have alike.
struct Entry {
  explicit Entry(std::string_view message) {
    forEachField(message, [&](const WireField& field) {
      if (field.isVarint(1)) id = field.value;
      if (field.isBytes(2)) content = field.bytes;
      if (field.isVarint(3)) gpu = field.signedValue();
    });
  }

  uint64_t id = 0;
  std::string_view content;
  int64_t gpu = 0;
};

}  // namespace

void readCounterNames(std::string_view descriptor, Interner& texts, Sequence::GpuCounters& counters) {
  forEachField(descriptor, [&](const WireField& field) {
    if (!field.isBytes(1)) return;
    const Entry counter(field.bytes);
    counters.names[counter.id] = texts.intern(counter.content);
  });
}

void Sequence::intern(std::string_view data, Interner& texts) {
  forEachField(data, [&](const WireField& field) {
    const Entry entry(field.bytes);
    if (const std::optional<Table> table = tableOf(field.number))
      tables_[*table][entry.id] = texts.intern(entry.content);
    if (field.isBytes(47)) readCounterNames(entry.content, texts, gpuCounters[entry.id] = {entry.gpu});
  });
}

bool Sequence::update(const Packet& packet, Interner& texts) {
  // A sequence's first packet is marked as following a loss too.
  if (!std::exchange(isNew_, false) && packet.followsLoss) lostPackets = lostState_ = true;
  if (packet.clearsState) {
    tables_ = {};
    gpuCounters = {};
    defaultTrack = 0;
    defaultClock = Clocks::kBootTime;
    lostState_ = false;
    ++clearings;
  }
  if (lostState_ && packet.needsState) return false;
  for (const std::string_view data : packet.interned) intern(data, texts);
  forEachField(packet.defaults, [&](const WireField& field) {
    if (field.isVarint(58)) defaultClock = field.value;
    if (!field.isBytes(11)) return;
    forEachField(field.bytes, [&](const WireField& inner) {
      if (inner.isVarint(11)) defaultTrack = inner.value;
    });
  });
  return true;
}

}  // namespace opscope::perfetto
