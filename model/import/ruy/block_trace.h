#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/import/tally.h"
#include "model/io/input.h"
#include "model/profile/profile.h"

// ruy's block trace as it is written: moments, from which the intervals are still to be worked out.
namespace opscope::ruy {

struct Pack {
  Ticks end;
  Tile::Kind kind;
  IndexRange range;
};

struct ThreadLog {
  struct Finish {
    Ticks time;
    int64_t block;
  };

  std::optional<Ticks> start;
  std::optional<Ticks> loopStart;
  std::optional<Ticks> end;
  // The nth of these is the start of the nth finished block. They pair by counting, as equal times come in any order.
  std::vector<Ticks> blockStarts;
  std::vector<Finish> finishes;
  std::vector<Pack> packs;
  bool hasReserved = false;
};

// One matrix product.
struct BlockTrace {
  bool oldDialect = false;
  int64_t rows = 0;
  int64_t columns = 0;
  Ticks execute = 0;
  Ticks latest = 0;
  bool ended = false;
  std::vector<ThreadLog> threads;
  std::map<int64_t, Tile> blocks;  // By id, with those that were reserved past the end and never ran.
  Tally badLines;
};

// All that are in a text, whatever other lines surround them.
std::vector<BlockTrace> readBlockTraces(Input& input);

// The count that a trace's first line gives; nothing for any other line.
std::optional<int64_t> threadCountOf(std::string_view line);

}  // namespace opscope::ruy
