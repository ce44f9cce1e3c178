#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <string>
#include <vector>

#include "model/import/assembly/assembly.h"

namespace opscope::perfetto {

// A track of the file. Its descriptor may come after its events, and in several parts.
struct Lane {
  struct End {
    Ticks time;
    uint32_t beginsBefore;  // In the file, which breaks ties.
  };

  uint64_t parent = 0;
  std::string name;
  std::optional<int64_t> pid;
  std::optional<int64_t> tid;
  std::string processName;
  bool isProcess = false;

  TrackDraft* draft = nullptr;
  Column<SliceId> begins;  // Of the slices that wait for one of `ends`.
  Column<End> ends;
  std::optional<int64_t> gpu;  // On which its work ran.

  Unit unit = Unit::None;
  std::string unitName;
  double multiplier = 1;
  bool incremental = false;
  std::vector<Sample> samples;
  std::vector<std::pair<size_t, uint64_t>> restarts;  // The first sample after each clearing of state, and its number.
};

class Tracks {
 public:
  // Tracks that have no uuid are told apart by these, and a number.
  enum class Kind : uint8_t { Described, AtraceThread, AtraceCounter, AtraceSpans, GpuQueue, GpuCounter };

  explicit Tracks(Assembly& assembly) : assembly_(assembly) {}

  void describe(std::string_view descriptor);
  Lane& lane(Kind kind, uint64_t number, int64_t owner = 0);
  TrackDraft& draftOf(Lane& lane);

  // Pairs begins with ends, and gives each track its place.
  void finish();

 private:
  // What a track's ancestors say of it.
  struct Place {
    std::optional<int64_t> pid;
    const Lane* root = nullptr;
    const Lane* xlaDevice = nullptr;
    std::string path;  // Its name, after those of the ancestors below the root or the device.
  };

  Place placeOf(const Lane& lane) const;
  Places::Process& processOf(const Place& place);
  void pair(Lane& lane);
  void putTrack(Lane& lane);
  void moveToXlaDevice(Lane& lane);
  void putSeries(Lane& lane);

  using Key = std::tuple<Kind, uint64_t, int64_t>;

  Assembly& assembly_;
  std::deque<Lane> lanes_;
  absl::flat_hash_map<Key, Lane*> byKey_;
  std::pair<Key, Lane*> last_{};
  std::optional<int64_t> onlyLauncher_;  // The pid of the one process that has calls, for queues that name none.
  int64_t loneEnds_ = 0;
};

}  // namespace opscope::perfetto
