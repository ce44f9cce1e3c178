#pragma once

#include <array>

#include "model/base/interner.h"
#include "model/import/perfetto/clocks.h"
#include "model/import/perfetto/packets.h"

namespace opscope::perfetto {

// Into the trace's one Interner of texts. 0 is the empty text.
using TextId = uint32_t;

// What one writer's packets may refer to, until one of them clears it.
class Sequence {
 public:
  enum Table : uint8_t { kCategories, kEventNames, kArgumentNames, kArgumentTexts, kGpuNames, kTables };

  struct GpuCounters {
    int64_t gpu = 0;
    absl::flat_hash_map<uint64_t, TextId> names;
  };

  // False if the packet cannot be read, since state that it needs was lost.
  bool update(const Packet& packet, Interner& texts);

  // An id may never be defined.
  TextId textOf(Table table, uint64_t id) const {
    const auto found = tables_[table].find(id);
    return found == tables_[table].end() ? 0 : found->second;
  }

  TextId textOf(Table table, const TextOrId& given, Interner& texts) const {
    if (given.id) return textOf(table, *given.id);
    return given.text ? texts.intern(*given.text) : 0;
  }

  uint64_t defaultTrack = 0;
  uint64_t defaultClock = Clocks::kBootTime;
  ClockStates clocks;
  absl::flat_hash_map<uint64_t, GpuCounters> gpuCounters;
  uint64_t clearings = 0;
  bool lostPackets = false;

 private:
  void intern(std::string_view data, Interner& texts);

  std::array<absl::flat_hash_map<uint64_t, TextId>, kTables> tables_;
  bool isNew_ = true;
  bool lostState_ = false;
};

// From a GpuCounterDescriptor.
void readCounterNames(std::string_view descriptor, Interner& texts, Sequence::GpuCounters& counters);

}  // namespace opscope::perfetto
