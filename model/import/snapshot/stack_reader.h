#pragma once

#include <deque>
#include <memory>

#include "model/import/snapshot/pickle.h"
#include "model/producers/pytorch/allocator.h"

namespace opscope::snapshot {

// Turns a snapshot's lists of frames into stacks, each list and each frame once.
class StackReader {
 public:
  struct Read {
    StackId id = 0;
    bool followsForward = true;
  };

  explicit StackReader(Pickle& pickle)
      : pickle_(pickle), keys_{pickle.key("filename"), pickle.key("line"), pickle.key("name")} {}

  Read of(Value frames);
  std::shared_ptr<const Stacks> stacks() const { return stacks_; }

 private:
  uint32_t frameOf(Value dict);

  Pickle& pickle_;
  std::array<Value, 3> keys_;
  std::shared_ptr<Stacks> stacks_ = std::make_shared<Stacks>();
  std::deque<pytorch::SnapshotFrame> frames_;  // As those of the stacks.
  absl::flat_hash_map<uint64_t, uint32_t> framesByDict_;
  absl::flat_hash_map<std::tuple<uint64_t, int64_t, uint64_t>, uint32_t> framesByContent_;
  absl::flat_hash_map<uint64_t, Read> byList_;
  absl::flat_hash_map<StackId, Read> byStack_;
};

}  // namespace opscope::snapshot
