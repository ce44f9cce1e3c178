#include "model/analysis/tiles/blocks.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <set>

namespace opscope {
namespace {

using Cell = std::pair<int64_t, int64_t>;  // Row and column in the grid of blocks.

Cell zOrder(int64_t index) {
  Cell cell;
  for (int bit = 0; (index >> (2 * bit)) != 0; ++bit) {
    cell.first |= ((index >> (2 * bit)) & 1) << bit;
    cell.second |= ((index >> ((2 * bit) + 1)) & 1) << bit;
  }
  return cell;
}

// A long grid is a row of squares that are visited one after another, so the first square tells.
std::string_view curveOf(const std::vector<const Tile*>& blocks) {
  constexpr int64_t kLeastSide = 4;  // On a smaller grid the curves coincide.
  std::set<int64_t> rowSet;
  std::set<int64_t> columnSet;
  for (const Tile* block : blocks) {
    rowSet.insert(block->rows.begin);
    columnSet.insert(block->columns.begin);
  }
  const std::vector<int64_t> rows(rowSet.begin(), rowSet.end());
  const std::vector<int64_t> columns(columnSet.begin(), columnSet.end());
  const int64_t side = std::min(std::ssize(rows), std::ssize(columns));
  if (side < kLeastSide || side * side > std::ssize(blocks)) return {};
  const auto cellAt = [&](int64_t index) {
    const Tile& block = *blocks[static_cast<size_t>(index)];
    return Cell(std::ranges::lower_bound(rows, block.rows.begin) - rows.begin(),
                std::ranges::lower_bound(columns, block.columns.begin) - columns.begin());
  };
  const auto all = [&](auto holds) {
    for (int64_t index = 1; index < side * side; ++index) {
      if (!holds(index, cellAt(index))) return false;
    }
    return true;
  };
  const auto isNeighbour = [&](int64_t index, Cell cell) {
    const Cell before = cellAt(index - 1);
    // The curve fills each group of four before it leaves it, which a mere snake does not.
    const bool sameQuad = cell.first / 2 == before.first / 2 && cell.second / 2 == before.second / 2;
    return std::abs(cell.first - before.first) + std::abs(cell.second - before.second) == 1 &&
           sameQuad == (index % 4 != 0);
  };
  if (all([&](int64_t index, Cell cell) { return cell == Cell(index % side, index / side); })) return "linear";
  if (all([](int64_t index, Cell cell) { return cell == zOrder(index); })) return "fractal Z";
  if (all([](int64_t index, Cell cell) { return Cell(cell.first ^ cell.second, cell.second) == zOrder(index); }))
    return "fractal U";
  return all(isNeighbour) ? "Hilbert" : "";
}

ThreadTimes timesOf(const Profile& profile, TrackId track, const absl::flat_hash_set<SliceId>& blocks,
                    TimeRange range) {
  ThreadTimes times{track};
  const SliceRange slices = profile.tracks[track].slices;
  for (SliceId slice = slices.begin; slice < slices.end; ++slice) {
    const TimeRange inside = profile.slices.range(slice).clippedTo(range);
    if (!profile.slices.range(slice).liesIn(range)) continue;
    const double ns = profile.clock.toNs(inside.length());
    const Op& op = profile.opOf(slice);
    if (blocks.contains(slice)) {
      ++times.blocks;
      times.kernelNs += ns;
    } else if (blocks.contains(profile.slices.parent[slice]) &&
               (op.opClass == OpClass::Copy || op.kind == OpKind::Wait)) {
      (op.kind == OpKind::Wait ? times.waitNs : times.packNs) += ns;
      times.kernelNs -= ns;
    }
  }
  return times;
}

}  // namespace

ThreadBalance threadBalance(const Profile& profile, const Scope& scope) {
  ThreadBalance balance;
  absl::flat_hash_set<SliceId> blocks;
  for (const Tile& tile : profile.tiles) {
    if (tile.kind == Tile::Kind::Block) blocks.insert(tile.slice);
  }
  TimeRange span = TimeRange::none();
  for (const TrackId id : tracksIn(profile, {.tracks = scope.tracks})) {
    if (!profile.tracks[id].takesBlocks) continue;
    balance.threads.push_back(timesOf(profile, id, blocks, scope.rangeIn(profile)));
    for (const SliceRange row : profile.tracks[id].rows)
      span.extend({profile.slices.start[row.begin], profile.slices.end(row.end - 1)});
  }
  balance.spanNs = profile.clock.toNs(span.clippedTo(scope.rangeIn(profile)).length());
  double sum = 0;
  double busiest = 0;
  for (ThreadTimes& thread : balance.threads) {
    thread.idleNs = std::max(balance.spanNs - thread.busyNs(), 0.0);
    sum += thread.busyNs();
    busiest = std::max(busiest, thread.busyNs());
  }
  if (sum > 0) balance.imbalance = busiest * static_cast<double>(balance.threads.size()) / sum;
  return balance;
}

BlockMap blockMapOf(const Profile& profile) {
  BlockMap map;
  for (const Tile& tile : profile.tiles) {
    (tile.kind == Tile::Kind::Block ? map.blocks : map.panels).push_back(&tile);
    map.rows = std::max(map.rows, tile.rows.end);
    map.columns = std::max(map.columns, tile.columns.end);
    if (tile.kind == Tile::Kind::Block)
      map.lengths.extend({profile.slices.length[tile.slice], profile.slices.length[tile.slice]});
  }
  for (TrackId track = 0; track < profile.tracks.size(); ++track) {
    if (profile.tracks[track].takesBlocks) map.threads.push_back(track);
  }
  std::ranges::stable_sort(
      map.blocks, {}, [&](const Tile* block) { return std::pair(block->order, profile.slices.start[block->slice]); });
  map.curve = curveOf(map.blocks);
  return map;
}

const Tile* tileOf(const Profile& profile, SliceId slice) {
  for (; slice != kNoSlice; slice = profile.slices.parent[slice]) {
    const auto tile = std::ranges::find(profile.tiles, slice, &Tile::slice);
    if (tile != profile.tiles.end()) return &*tile;
  }
  return nullptr;
}

}  // namespace opscope
