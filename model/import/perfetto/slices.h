#pragma once

#include <memory>
#include <vector>

#include "model/import/perfetto/annotations.h"
#include "model/import/perfetto/tracks.h"

namespace opscope::perfetto {

// What the three kinds of event that make a slice have in common.
struct SliceEvent {
  enum class Kind : uint8_t { Begin, Whole, Instant };

  Kind kind = Kind::Begin;
  Ticks start = 0;
  Ticks end = 0;
  TextId name = 0;
  TextId category = 0;
  std::vector<Annotation> annotations;
  std::vector<uint64_t> gpuEvents;  // The ids of those that it launched, or its own.

  void clear() {
    name = category = 0;
    annotations.clear();
    gpuEvents.clear();
  }
};

// Makes slices, and reads the arguments that PyTorch, rocprofv3 and XProf give them.
class SliceMaker {
 public:
  // `arguments` is null if nobody will ask for them.
  SliceMaker(Assembly& assembly, Tracks& tracks, Interner& texts, SpilledArguments* arguments);

  // False if it was left out.
  bool add(const SliceEvent& event, Lane& lane, const Sequence& sequence);

 private:
  enum Key : uint8_t {
    kCorrelation,
    kAgent,
    kSourceAgent,
    kTargetAgent,
    kType,
    kDimensions,
    kElementTypes,
    kValues,
    kSequence,
    kForwardThread,
    kCollective,
    kKeys
  };

  KnownOp opOf(const SliceEvent& event);
  std::optional<int64_t> numberOf(Key key) const;
  std::string textOf(Key key, const Sequence& sequence) const;
  std::optional<int64_t> agentOf(const SliceEvent& event) const;
  void link(TrackDraft& track, Link::Role role, const SliceEvent& event) const;
  void addDetails(TrackDraft& track, const SliceEvent& event, const Sequence& sequence);

  Assembly& assembly_;
  Tracks& tracks_;
  Interner& texts_;
  SpilledArguments* arguments_;
  std::vector<Key> keys_;                         // By text, for the first few.
  std::array<const Annotation*, kKeys> given_{};  // Of the present event.
  absl::flat_hash_map<std::tuple<TextId, TextId, TextId>, KnownOp> ops_;
};

}  // namespace opscope::perfetto
