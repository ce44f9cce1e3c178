#pragma once

#include <absl/container/flat_hash_set.h>

#include <array>

#include "model/import/iree/devices.h"

namespace opscope::iree {

// Turns memory events into six series for each device. They are layers over the same bytes, never to be added.
class MemoryBalances {
 public:
  MemoryBalances(ProfileBuilder& builder, Devices& devices) : builder_(builder), devices_(devices) {}

  // False if the event has no usable time.
  bool add(const Record& event);
  // Each device's highest balance stands for its memory in use, and its buffers are the device's allocations.
  void finish();

 private:
  enum Balance : uint8_t { kSlab, kPoolReserved, kPoolMaterialized, kQueueInflight, kBuffer, kImportedBuffer, kCount };

  struct Ledger {
    std::array<Series*, kCount> series{};
    absl::flat_hash_set<uint64_t> materialized;
    std::array<std::vector<HeapDraft::Entry>, kCount> entries;
  };

  void move(const Record& event, Balance balance, bool up);

  ProfileBuilder& builder_;
  Devices& devices_;
  std::map<uint32_t, Ledger> ledgers_;
};

}  // namespace opscope::iree
