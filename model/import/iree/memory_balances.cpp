#include "model/import/iree/memory_balances.h"

namespace opscope::iree {
namespace {

using namespace memory_event;

enum class Event : uint8_t {
  SlabAcquire = 1,
  SlabRelease,
  PoolReserve,
  PoolMaterialize,
  PoolRelease,
  PoolWait,
  QueueAlloca,
  QueueDealloca,
  BufferAllocate,
  BufferFree,
  BufferImport,
  BufferUnimport,
};

// In the order of MemoryBalances::Balance.
constexpr auto kDescriptions = std::to_array<std::pair<const char*, const char*>>({
    {"memory.slab", "Slabs that pools hold"},
    {"memory.pool_reserved", "Reserved within pools"},
    {"memory.pool_materialized", "Reservations that became buffers"},
    {"memory.queue_inflight", "Allocated on a queue and not yet freed"},
    {"memory.buffer", "Buffers from the allocator"},
    {"memory.imported_buffer", "Buffers that were imported"},
});

}  // namespace

bool MemoryBalances::add(const Record& event) {
  if (!isUsable(event[kTime])) return false;
  const auto is = [&](Event type) { return event[kType] == static_cast<uint32_t>(type); };
  const auto moveOn = [&](Event up, Event down, Balance balance) {
    if (is(up) || is(down)) move(event, balance, is(up));
  };
  auto& materialized = ledgers_[event[kDevice]].materialized;
  moveOn(Event::SlabAcquire, Event::SlabRelease, kSlab);
  moveOn(Event::QueueAlloca, Event::QueueDealloca, kQueueInflight);
  moveOn(Event::BufferAllocate, Event::BufferFree, kBuffer);
  moveOn(Event::BufferImport, Event::BufferUnimport, kImportedBuffer);
  if (is(Event::PoolRelease) || event.hasBit(kFlags, kHoldsReservation)) {
    moveOn(Event::PoolReserve, Event::PoolRelease, kPoolReserved);
  }
  if (is(Event::PoolMaterialize)) materialized.insert(event[kAllocation]);
  if (!is(Event::PoolRelease) || materialized.erase(event[kAllocation]) > 0) {
    moveOn(Event::PoolMaterialize, Event::PoolRelease, kPoolMaterialized);
  }
  return true;
}

void MemoryBalances::finish() {
  for (auto& [device, ledger] : ledgers_) {
    Series* highest = std::ranges::max(ledger.series, {}, [](const Series* series) {
      return series == nullptr ? -1 : std::ranges::max(series->samples, {}, &Sample::value).value;
    });
    if (highest == nullptr) continue;
    highest->role = Series::Role::MemoryInUse;
    HeapDraft& draft = builder_.addHeap(builder_.group(highest->group).group.name + ", " + highest->name);
    draft.heap.device = device;
    draft.entries = std::move(
        ledger.entries[static_cast<size_t>(std::ranges::find(ledger.series, highest) - ledger.series.begin())]);
  }
}

void MemoryBalances::move(const Record& event, Balance balance, bool up) {
  Series*& series = ledgers_[event[kDevice]].series[balance];
  if (series == nullptr) {
    series = &builder_.addSeries(devices_[event[kDevice]].group, kDescriptions[balance].first);
    series->description = kDescriptions[balance].second;
    series->unit = Unit::Bytes;
    series->plotHint = PlotHint::Memory;
  }
  const Sample last = series->samples.empty() ? Sample() : series->samples.back();
  const auto bytes = static_cast<double>(event[kLength]);
  // The file's order is the balance's, whatever the times say. A free may be of memory from before the capture.
  series->samples.push_back({std::max(event[kTime], last.time), std::max(last.value + (up ? bytes : -bytes), 0.0)});
  const auto whole = [](double value) { return static_cast<int64_t>(std::min<double>(value, HeapDraft::kMostBytes)); };
  // A buffer has an id, and no address.
  ledgers_[event[kDevice]].entries[balance].push_back({series->samples.back().time, event[kAllocation],
                                                       whole(bytes) * (up ? 1 : -1),
                                                       whole(series->samples.back().value)});
}

}  // namespace opscope::iree
