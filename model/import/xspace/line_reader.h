#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/base/interner.h"
#include "model/import/xspace/space.h"
#include "model/io/progress.h"
#include "model/profile/track_draft.h"

namespace opscope::xspace {

// Everything about an event that decides which op it is. Texts are numbers in Line::texts, and 0 if absent.
struct OpKey {
  int64_t metadata = 0;
  uint64_t program = 0;
  int64_t step = 0;
  uint32_t hloOp = 0;
  uint32_t hloModule = 0;
  uint32_t frameworkOp = 0;
  uint32_t scope = 0;
  uint32_t inputStage = 0;  // The category of a stage of an input pipeline.
  bool hasProgram = false;
  bool hasStep = false;
  bool correlated = false;

  bool operator==(const OpKey&) const = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const OpKey& key) {
    return Hash::combine(std::move(hash), key.metadata, key.program + static_cast<uint64_t>(key.step),
                         (uint64_t{key.hloOp} << 32) + key.frameworkOp + key.scope);
  }
};

// An XLine as it is in the file: times are picoseconds from `timestampNs`, and ops are indices into `ops`.
struct Line {
  struct DeviceSpan {
    uint32_t slice;
    Ticks start;
    Ticks length;
  };
  struct Allocation {
    Ticks time;
    double bytesInUse;
    uint32_t allocator;
    uint64_t address;
    int64_t bytes;  // Negative for a free.
    uint32_t frameworkOp;
  };
  using CounterKey = std::pair<int64_t, int64_t>;  // The ids of an event and of one of its stats.

  int64_t id = 0;
  int64_t displayId = 0;
  std::string name;
  std::string displayName;
  int64_t timestampNs = 0;

  std::vector<OpKey> ops;
  Interner texts;
  Column<SliceDraft> slices;
  Column<uint64_t> locators;  // For each slice, if it is to be inspected.
  Column<Link> links;
  std::vector<DeviceSpan> deviceSpans;  // On the device's own clock.
  std::vector<Allocation> allocations;
  std::map<CounterKey, std::vector<Sample>> counters;
  std::vector<Aggregate> aggregates;

  Tally damage;
  Tally unusableTimes;

  bool hasEvents() const { return !ops.empty() || !counters.empty(); }
};

// The stats of a plane that are read with its events, by their ids.
class StatRoles {
 public:
  enum class Role : uint8_t {
    None,
    HloOp,
    HloModule,
    Program,
    FrameworkOp,
    Scope,
    Step,
    Correlation,
    DeviceOffset,
    DeviceDuration,
    ProducerType,
    Producer,
    ConsumerType,
    Consumer,
    Flow,
    Allocator,
    BytesInUse,
    BytesReserved,
    Address,
    BlockBytes,
    InputStage,
    InputStageCategory,
    SelfDuration,
    MinDuration,
  };

  StatRoles(const Plane& plane, bool inspectable);

  bool inspectable() const { return inspectable_; }

  Role operator[](int64_t id) const {
    return static_cast<uint64_t>(id) < small_.size() ? small_[static_cast<size_t>(id)] : ofLarge(id);
  }

 private:
  Role ofLarge(int64_t id) const;

  bool inspectable_;
  std::vector<Role> small_;
  absl::flat_hash_map<int64_t, Role> large_;
};

// `host` keeps the flows of different hosts apart.
Line readLine(const File& file, Extent extent, const Plane& plane, const StatRoles& roles, uint64_t host,
              Progress& progress);

}  // namespace opscope::xspace
