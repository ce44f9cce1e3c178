#pragma once

#include <map>

#include "model/import/snapshot/stack_reader.h"
#include "model/profile/heap_draft.h"

namespace opscope::snapshot {

// The segments at the dump and the entries before it, device by device.
class Devices {
 public:
  explicit Devices(Pickle& pickle) : pickle_(pickle), stacks_(pickle) {}

  void addSegments(Value list);
  void addTraces(Value lists);

  // Adds what does not fit the final blocks to `contradictions`.
  std::vector<Heap> replay(int64_t& contradictions) &&;

 private:
  struct Device {
    HeapDraft draft;
    std::vector<Allocation> survivors;
    int64_t reserved = 0;
  };

  Device& deviceOf(int64_t number);
  int64_t bytesOf(Value value) const {
    return std::clamp<int64_t>(pickle_.numberOf(value).value_or(0), 0, HeapDraft::kMostBytes);
  }
  void addBlocks(Device& device, Value blocks, uint64_t address);
  void addTrace(Device& device, Value entries);

  Pickle& pickle_;
  StackReader stacks_;
  std::map<int64_t, Device> devices_;
};

}  // namespace opscope::snapshot
