#include "model/import/snapshot/devices.h"

#include <fmt/format.h>

#include "model/base/cancellation.h"
#include "model/base/limits.h"

namespace opscope::snapshot {
namespace {

template <typename... Names>
auto keysIn(Pickle& pickle, Names... names) {
  return std::array{pickle.key(names)...};
}

// Sums of many sizes still fit.
int64_t held(int64_t sum) { return std::clamp<int64_t>(sum, 0, HeapDraft::kMostBytes << 8); }

}  // namespace

Devices::Device& Devices::deviceOf(int64_t number) {
  const auto [entry, isNew] = devices_.try_emplace(number);
  requireAtMost(devices_.size(), limits::kDevices, "devices");
  if (isNew)
    entry->second.draft.heap = {.name = fmt::format("GPU {}", number),
                                .device = number,
                                .owners = Heap::Owners::ByStack,
                                .stacks = stacks_.stacks(),
                                .dump = Heap::Dump()};
  return entry->second;
}

// Old files give a block no address, and keep what it holds first in its history.
void Devices::addBlocks(Device& device, Value blocks, uint64_t address) {
  const auto keys = keysIn(pickle_, "size", "requested_size", "state", "frames", "history");
  const auto keysOfHistory = keysIn(pickle_, "frames", "real_size");
  Heap::Dump& dump = *device.draft.heap.dump;
  const size_t before = device.survivors.size();
  int64_t freeBytes = 0;
  pickle_.forEachItem(blocks, [&](Value block) {
    auto [size, requested, state, frames, history] = pickle_.pick(block, keys);
    const int64_t blockBytes = bytesOf(size);
    const uint64_t start = std::exchange(address, address + static_cast<uint64_t>(blockBytes));
    if (pickle_.textOf(state) == "inactive") {
      freeBytes = held(freeBytes + blockBytes);
      dump.largestFreeBytes = std::max(dump.largestFreeBytes, blockBytes);
      return;
    }
    std::optional<std::array<Value, 2>> occupant;
    pickle_.forEachItem(history,
                        [&](Value one) { occupant = occupant ? *occupant : pickle_.pick(one, keysOfHistory); });
    if (occupant && frames == Value()) frames = (*occupant)[0];
    if (requested == Value()) requested = occupant ? (*occupant)[1] : size;
    const int64_t bytes = bytesOf(requested);
    device.survivors.push_back(
        {.address = start,
         .bytes = bytes,
         .stack = stacks_.of(frames).id,
         .padding = static_cast<uint32_t>(std::clamp<int64_t>(blockBytes - bytes, 0, UINT32_MAX))});
    dump.blockBytes = held(dump.blockBytes + blockBytes);
  });
  if (device.survivors.size() > before) dump.strandedBytes = held(dump.strandedBytes + freeBytes);
}

void Devices::addSegments(Value list) {
  const auto keys = keysIn(pickle_, "device", "address", "total_size", "is_expandable", "blocks");
  pickle_.forEachItem(list, [&](Value segment) {
    const auto [number, address, size, expandable, blocks] = pickle_.pick(segment, keys);
    if (blocks.kind() != Value::Kind::List) return;
    Device& device = deviceOf(pickle_.numberOf(number).value_or(0));
    const auto start = static_cast<uint64_t>(pickle_.numberOf(address).value_or(0));
    device.draft.heap.dump->segments.apply(
        {.address = start, .bytes = bytesOf(size), .expandable = pickle_.numberOf(expandable) == 1});
    ++device.draft.heap.dump->segmentCount;
    device.reserved = held(device.reserved + bytesOf(size));
    addBlocks(device, blocks, start);
  });
}

void Devices::addTrace(Device& device, Value entries) {
  constexpr int64_t kLatestUs = kMostTicks / 1000;
  const auto keys = keysIn(pickle_, "action", "addr", "size", "time_us", "frames", "device_free");
  const auto [alloc, freed, grows, shrinks, maps, unmaps, fails] = keysIn(
      pickle_, "alloc", "free_completed", "segment_alloc", "segment_free", "segment_map", "segment_unmap", "oom");
  HeapDraft& draft = device.draft;
  Heap& heap = draft.heap;
  bool pastForward = false;
  pickle_.forEachItem(entries, [&](Value item) {
    const auto [action, address, size, time, frames, deviceFree] = pickle_.pick(item, keys);
    const std::optional<int64_t> us = pickle_.numberOf(time);
    draft.timed = draft.timed && us > 0 && us < kLatestUs;
    // The list's order holds, whatever the times say.
    HeapDraft::Entry entry{
        std::max(draft.timed ? *us * 1000 : 0, draft.entries.empty() ? 0 : draft.entries.back().time),
        static_cast<uint64_t>(pickle_.numberOf(address).value_or(0))};
    const auto moment = static_cast<Moment>(draft.entries.size() + 1);
    stopIfCancelled(moment);
    if (action == alloc) {
      const StackReader::Read stack = stacks_.of(frames);
      entry.bytes = bytesOf(size);
      entry.stack = stack.id;
      if (std::exchange(pastForward, stack.followsForward) && !stack.followsForward)
        heap.iterations.push_back(moment - 1);
    } else if (action == freed) {
      entry.bytes = -bytesOf(size);
    } else if (action == grows || action == shrinks || action == maps || action == unmaps) {
      heap.segmentChanges.push_back({moment, entry.address,
                                     bytesOf(size) * (action == grows || action == maps ? 1 : -1),
                                     action == maps || action == unmaps});
    } else if (action == fails) {
      heap.failures.push_back(
          {moment, bytesOf(size), pickle_.numberOf(deviceFree) ? std::optional(bytesOf(deviceFree)) : std::nullopt});
    }
    draft.entries.push_back(entry);
  });
}

void Devices::addTraces(Value lists) {
  int64_t number = 0;
  pickle_.forEachItem(lists, [&](Value entries) {
    if (pickle_.identityOf(entries) != 0) addTrace(deviceOf(number), entries);
    ++number;
  });
}

std::vector<Heap> Devices::replay(int64_t& contradictions) && {
  std::vector<Heap> heaps;
  for (auto& [number, device] : devices_) {
    const std::vector<HeapDraft::Entry>& entries = device.draft.entries;
    device.draft.timed = device.draft.timed && !entries.empty() && entries.back().time > entries.front().time;
    Heap& heap = heaps.emplace_back(replayed(std::move(device.draft), &device.survivors, &contradictions));
    // Only the end is known, so it is worked out backwards.
    heap.reserved.resize(heap.live.size());
    auto change = heap.segmentChanges.rbegin();
    for (Moment moment = heap.last() + 1; moment-- > 0;) {
      heap.reserved[moment] = device.reserved;
      if (change != heap.segmentChanges.rend() && change->moment == moment)
        device.reserved = held(device.reserved - (change++)->bytes);
    }
    pytorch::estimateBlocks(heap);
  }
  return heaps;
}

}  // namespace opscope::snapshot
