#pragma once

#include "model/profile/graphs.h"
#include "model/profile/measure.h"
#include "model/profile/op.h"
#include "model/profile/side_table.h"
#include "model/profile/time.h"

namespace opscope {

// What the ids of one profile become in another that it is added to. A row that holds more than its slice's id has a
// `renumber` for the others.
struct Renumbering {
  SliceId firstSlice = 0;
  uint32_t firstCollectiveCall = 0;
  CapturedId firstCapturedCall = 0;
  std::vector<MeasureId> measures;
};

// Indices from `begin` up to, and without, `end`.
struct IndexRange {
  int64_t begin = 0;
  int64_t end = 0;
};

// The part of a tiled product's result that a slice computes, or the band of rows or columns whose input it packs.
struct Tile {
  enum class Kind : uint8_t { Block, RowPanel, ColumnPanel };

  SliceId slice = kNoSlice;
  Kind kind = Kind::Block;
  IndexRange rows;
  IndexRange columns;
  int64_t order = 0;  // Blocks are handed out in this order; ties go by time.
};

// What a measure came to for one slice.
struct Reading {
  SliceId slice = kNoSlice;
  MeasureId measure = 0;
  double value = 0;

  void renumber(const Renumbering& ids) { measure = ids.measures[measure]; }
};

// The work of one slice, estimated from its shapes. Work that ran on a device is divided among its kernels by their
// lengths, and the operator that launched them has the whole of it again.
struct Estimate {
  SliceId slice = kNoSlice;
  OpCost cost;
  Ticks time = 0;  // In which it was done: the slice's length, or for such an operator, that of its kernels.
  bool onDevice = false;
};

struct CollectiveSlice {
  SliceId slice = kNoSlice;
  uint32_t call = 0;  // Into Profile::collectiveCalls.

  void renumber(const Renumbering& ids) { call += ids.firstCollectiveCall; }
};

// Device work that was launched before the capture began.
struct Backlog {
  SliceId slice = kNoSlice;
};

// How autograd numbered a forward op, or the node that it made. Only until the two are linked.
struct AutogradNumber {
  SliceId slice = kNoSlice;
  uint32_t forwardThread = 0;  // Autograd's own id of it; 0 for a forward op.
  uint64_t sequence = 0;
};

// A forward op that ran again inside the backward pass.
struct Recomputation {
  SliceId slice = kNoSlice;
};

// A call that names the kernel which it launches. Only until the captures are found.
struct NamedLaunch {
  SliceId slice = kNoSlice;
  uint64_t kernel = 0;  // keyOfKernel
};

// Device work of a graph's replay, with the call that put it into the graph.
struct ReplayedWork {
  SliceId slice = kNoSlice;
  CapturedId call = 0;

  void renumber(const Renumbering& ids) { call += ids.firstCapturedCall; }
};

// The streams that a call's wait is about. The slice is that call, or a span of the device that it launched.
struct StreamWait {
  SliceId slice = kNoSlice;
  std::optional<int64_t> stream;         // That waits for an event, or that the host waits for.
  std::optional<int64_t> awaitedStream;  // On which the event was recorded.
};

// Whoever moves slices calls appendTables, and need not know which tables there are.
struct SideTables {
  SideTable<Tile> tiles;
  SideTable<Reading> readings;
  SideTable<Estimate> estimates;
  SideTable<CollectiveSlice> collectives;
  SideTable<Backlog> backlog;
  SideTable<AutogradNumber> autogradNumbers;
  SideTable<Recomputation> recomputations;
  SideTable<NamedLaunch> namedLaunches;
  SideTable<ReplayedWork> replayed;
  SideTable<StreamWait> streamWaits;

  template <typename Renumber>
  void appendTables(const SideTables& other, Renumber renumber) {
    // This stops compiling when a table is added above and not here.
    const auto& [moreTiles, moreReadings, moreEstimates, moreCollectives, moreBacklog, moreNumbers, moreRecomputations,
                 moreLaunches, moreReplayed, moreWaits] = other;
    tiles.append(moreTiles, renumber);
    readings.append(moreReadings, renumber);
    estimates.append(moreEstimates, renumber);
    collectives.append(moreCollectives, renumber);
    backlog.append(moreBacklog, renumber);
    autogradNumbers.append(moreNumbers, renumber);
    recomputations.append(moreRecomputations, renumber);
    namedLaunches.append(moreLaunches, renumber);
    replayed.append(moreReplayed, renumber);
    streamWaits.append(moreWaits, renumber);
  }

  void appendRenumbered(const SideTables& other, const Renumbering& ids) {
    appendTables(other, [&](auto& row) {
      row.slice += ids.firstSlice;
      if constexpr (requires { row.renumber(ids); }) row.renumber(ids);
    });
  }
};

}  // namespace opscope
