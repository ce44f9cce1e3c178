#pragma once

#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/base/enum_names.h"
#include "model/profile/ids.h"
#include "model/profile/stacks.h"
#include "model/profile/time.h"

namespace opscope {

// A heap's state after so many of its entries. Entries often share a time, and in old files have none.
using Moment = uint32_t;
inline constexpr Moment kForever = std::numeric_limits<Moment>::max();
inline constexpr TrackId kNoTrack = std::numeric_limits<TrackId>::max();

struct Allocation {
  uint64_t address = 0;  // 0 where it was not recorded.
  int64_t bytes = 0;
  Moment from = 0;  // 0 for what is older than the recording.
  Moment until = kForever;
  StackId stack = 0;
  uint32_t padding = 0;  // By which its block is larger.
  TrackId thread = kNoTrack;
  SliceId slice = kNoSlice;  // The innermost around it on that thread.

  bool isAliveAt(Moment moment) const { return from <= moment && moment < until; }
  int64_t blockBytes() const { return bytes + padding; }
};

// Memory that an allocator holds from the driver: where each piece ends, by where it starts.
class Segments {
 public:
  struct Change {
    Moment moment = 0;
    uint64_t address = 0;
    int64_t bytes = 0;        // Negative for what is given back.
    bool expandable = false;  // It joins its neighbours.
  };

  struct Piece {
    uint64_t end = 0;
    bool expandable = false;
  };

  void apply(const Change& change);
  // The end of `pieces` if none holds it.
  std::map<uint64_t, Piece>::const_iterator around(uint64_t address) const;

  std::map<uint64_t, Piece> pieces;
};

struct OutOfMemory {
  Moment moment = 0;
  int64_t bytes = 0;
  std::optional<int64_t> deviceFreeBytes;
};

// What one allocator handed out on one device, or what a compiler planned for one memory.
struct Heap {
  // How the owners are known.
  enum class Owners : uint8_t { None, ByStack, ByThread, ByName, ByPlan };

  // What only a snapshot tells: the state when it was taken.
  struct Dump {
    Segments segments;
    int64_t segmentCount = 0;
    int64_t blockBytes = 0;
    int64_t largestFreeBytes = 0;
    int64_t strandedBytes = 0;
    int64_t peakBlockBytes = 0;
  };

  std::string name;
  std::optional<int64_t> device;  // As the file numbers it. The CPU is -1.
  Owners owners = Owners::None;
  bool estimated = false;  // Frees were matched by their size, and the start is not known.

  std::vector<Ticks> times;       // By entry, and never falling. Empty if they were not recorded.
  std::vector<int64_t> live;      // By moment. It includes memory that no allocation accounts for.
  std::vector<int64_t> reserved;  // Likewise, or empty.
  std::vector<Allocation> allocations;
  std::shared_ptr<const Stacks> stacks = std::make_shared<Stacks>();
  std::vector<OutOfMemory> failures;
  std::vector<Segments::Change> segmentChanges;
  std::optional<Dump> dump;
  std::vector<Moment> iterations;  // Where a training loop starts anew, for a file without steps.

  Moment last() const { return static_cast<Moment>(live.size() - 1); }
  // The first with the most bytes, of these.
  Moment peak(Moment first = 0, Moment last = kForever) const;
  // That after all entries up to `time`. It must have times.
  Moment momentAt(Ticks time) const;
  Ticks timeOf(Moment moment) const { return times[std::max<Moment>(moment, 1) - 1]; }
  Segments segmentsAt(Moment moment) const;
};

EnumNames<Heap::Owners> namesOf(Heap::Owners any);

}  // namespace opscope
