#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/import/assembly/op_catalogue.h"
#include "model/import/assembly/places.h"

namespace opscope {

// Gives the calls of NCCL what their kernels do not say: the kind of collective, its communicator and its size.
class NcclCalls {
 public:
  explicit NcclCalls(ProfileBuilder& builder) : builder_(builder) {}

  // For the thread's last slice. `payload` is the JSON that NCCL gave its range, if that was recorded, and may
  // tell the rank of `process`.
  void add(TrackDraft& thread, const KnownOp& op, std::string_view payload = {}, Places::Process* process = nullptr);
  void finish();

  // Whether there are collectives, and none has a size.
  bool lackSizes() const { return hasCollectives_ && !hasSizes_; }

 private:
  struct Call {
    TrackDraft* thread;
    SliceId slice;
    nccl::Role role;
    CollectiveKind kind;
    uint32_t communicator;
    std::optional<double> bytes;
  };

  CollectiveCall collectiveOf(const Call& call) const;
  void finishThread(std::span<const Call> calls);

  ProfileBuilder& builder_;
  std::vector<Call> calls_;
  Interner communicators_;
  std::map<uint32_t, int64_t> sizes_;    // In ranks, by communicator.
  std::map<uint64_t, int64_t> largest_;  // Of those, by process.
  bool hasCollectives_ = false;
  bool hasSizes_ = false;
};

}  // namespace opscope
