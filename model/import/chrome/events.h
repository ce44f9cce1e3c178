#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/import/chrome/conventions.h"
#include "model/import/chrome/faults.h"
#include "model/import/chrome/keys.h"
#include "model/profile/heap_draft.h"
#include "model/profile/profile.h"

// What a chunk of the event list decodes to, before anything is known of the other chunks.
namespace opscope::chrome {

// Each decoder numbers the names that it meets, so that threads share nothing. Texts are still escaped.
struct Dictionary {
  KeyInterner
      ops;  // name, cat, op type, a converted op's description or "step" if it has a step number, tf_op,
            // the argument that tells more where the category does not, and then any parts of an OriginArguments
  KeyInterner threads;  // pid, tid
  KeyInterner shapes;   // dimensions, types, and the values of scalars where they decide the cost
  KeyInterner series;   // pid, name, id, argument; or for PyTorch's memory: pid, "[memory]", device type:id, argument
};

struct Event {
  enum class Kind : uint8_t {
    Complete,
    Begin,
    End,
    Instant,
    AsyncBegin,
    AsyncEnd,
    AsyncInstant,
    FlowStart,
    FlowStep,
    FlowEnd
  };

  static constexpr int32_t kNoRank = -1;

  Ticks time = 0;
  Ticks length = 0;
  uint64_t offset = 0;
  uint64_t key = 0;  // Of its flow or async span.
  uint64_t correlation = 0;
  uint32_t op = 0;
  uint32_t thread = 0;
  uint32_t shape = 0;
  int32_t rank = kNoRank;  // Its argument of that name.
  int16_t device = -1;     // Likewise.
  Kind kind = Kind::Complete;
  LaunchFlow launch = LaunchFlow::None;
  bool hasCorrelation = false;
  bool flowsIn = false;
  bool flowsOut = false;
  bool bindsToEnclosing = false;
};

struct CounterSample {
  Ticks time;
  double value;
  uint32_t series;
};

// One of PyTorch's "[memory]" or "[OutOfMemory]" instants.
struct MemoryEvent {
  HeapDraft::Entry entry;  // Its `thread` is into the dictionary's.
  uint32_t heap;           // Into the dictionary's series.
  bool failed;
};

struct Metadata {
  uint32_t thread;
  std::string name;
  std::string value;
};

struct RecordedWait {
  StreamWait streams;                  // Its `slice` is an index into the events.
  std::optional<uint64_t> recordCall;  // The correlation of the call that recorded the event.
};

struct DecodedChunk {
  std::vector<Event> events;
  std::vector<CounterSample> samples;
  std::vector<MemoryEvent> memory;
  std::vector<Tile> blocks;                                    // Their `slice` is an index into `events`.
  std::vector<std::pair<size_t, CollectiveCall>> collectives;  // With that index too.
  std::vector<AutogradNumber> autogradNumbers;                 // Likewise.
  std::vector<NamedLaunch> namedLaunches;
  std::vector<RecordedWait> waits;
  std::vector<Metadata> metadata;
  Faults faults;
  size_t used = 0;         // How much of the text this covers. The rest is an unfinished event, or follows the list.
  bool listEnded = false;  // The closing bracket was the last thing used.

  void clear() {
    events.clear();
    samples.clear();
    memory.clear();
    blocks.clear();
    collectives.clear();
    autogradNumbers.clear();
    namedLaunches.clear();
    waits.clear();
    metadata.clear();
    faults = {};
    used = 0;
    listEnded = false;
  }
};

inline constexpr std::string_view kMemoryEventName = "[memory]";

}  // namespace opscope::chrome
