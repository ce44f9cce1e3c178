#pragma once

#include <memory>
#include <vector>

#include "model/import/assembly/event_waits.h"
#include "model/import/assembly/nccl_calls.h"
#include "model/import/assembly/op_catalogue.h"
#include "model/import/assembly/places.h"

namespace opscope {

// When an event ran, and where its arguments are.
struct Occurrence {
  std::optional<Ticks> start;
  std::optional<Ticks> end;
  uint64_t locator = kNoLocator;
};

// Puts the records of a GPU profiler into a ProfileBuilder: all that does not depend on how they are stored.
class Assembly {
 public:
  using Process = Places::Process;

  // `arguments` is null if nobody will ask for them.
  Assembly(ProfileBuilder& builder, std::shared_ptr<const ArgumentSource> arguments)
      : builder(builder), ops(builder), places(builder), nccl(builder), arguments_(std::move(arguments)) {}

  // These leave out an event whose times cannot be used, and then return false. `key` ties a call to its work.
  bool add(TrackDraft& track, const KnownOp& op, const Occurrence& when, uint64_t key = 0);
  bool addMark(TrackDraft& track, OpId op, const Occurrence& when);
  // These two are for NVTX and ROCTx, whose ranges may have no end. A span does not nest.
  bool addRange(Process& process, TrackDraft& thread, std::string_view text, bool inDefaultDomain,
                const Occurrence& when, std::string_view payload = {});
  bool addSpan(Process& process, std::string_view text, const Occurrence& when);

  // For a slice that was added with its start as its end.
  void close(TrackDraft& track, SliceId slice, Ticks end);
  void leaveOpen(TrackDraft& track, SliceId slice, bool isSpan);

  // `changes` are the bytes that were allocated, or if negative, freed.
  void addMemory(DeviceId device, std::vector<Sample> changes);

  void noteUnusable() { ++unusable_; }
  static bool isUsable(Ticks time) { return time >= -kMostTicks && time <= kMostTicks; }
  bool isEmpty() const { return !range_.valid(); }

  // `kind` is that of the devices, where the format tells.
  void finish(DeviceKind kind);
  // After finish(), for formats that do not record where annotations lie on the device.
  void project();

  ProfileBuilder& builder;
  OpCatalogue ops;
  Places places;
  NcclCalls nccl;
  std::vector<OrderingCall> orderingCalls;

 private:
  bool append(TrackDraft& track, OpId op, const Occurrence& when);

  std::shared_ptr<const ArgumentSource> arguments_;
  TimeRange range_ = TimeRange::none();
  std::vector<std::pair<TrackDraft*, SliceId>> open_;
  int64_t unusable_ = 0;
  int64_t unfinished_ = 0;
};

}  // namespace opscope
