#pragma once

#include <array>
#include <optional>
#include <string>

#include "model/import/assembly/assembly.h"
#include "model/import/databases/by_id.h"
#include "model/io/database.h"

namespace opscope::rocpd {

using Cell = std::optional<int64_t>;

// Where and when a row ran.
struct Whereabouts {
  Cell start;
  Cell end;
  Cell pid;
  Cell tid;
  Cell agent;
  Cell queue;
  Cell stream;
};

struct Event {
  int64_t category = 0;
  uint64_t stack = 0;  // Work has that of the call which launched it. The column correlation_id is the user's own.
};

struct Agent {
  bool isGpu = false;
  int64_t index = 0;  // Among those of its type.
  Device device;
};

// The tables of one process, whose names end alike, and those of them that others refer to. Schema 4 moves times and
// places to tables of their own; this hides that.
class Tables {
 public:
  Tables(Database& database, std::string suffix);

  std::string named(std::string_view table) const { return std::string("rocpd_").append(table).append(suffix_); }

  // Calls `visit(rowid, whereabouts, eventId, first, second, third)` for each row, with the three columns of `more`.
  template <typename Visit>
  void forEachTimed(std::string_view table, std::array<std::string_view, 3> more, Visit visit) {
    const bool isSample = table == "sample";
    database.forEach(
        named(table),
        {"rowid", isSample ? "timestamp" : "start", "end", isSample ? "timestamp_id" : "start_id", "end_id", "track_id",
         "pid", "tid", "agent_id", "queue_id", "stream_id", "event_id", more[0], more[1], more[2]},
        [&](int64_t rowid, Cell start, Cell end, Cell startId, Cell endId, Cell track, Cell pid, Cell tid, Cell agent,
            Cell queue, Cell stream, int64_t event, Cell first, Cell second, Cell third) {
          Whereabouts at = track && !pid ? tracks_.at(*track) : Whereabouts{{}, {}, pid, tid, agent, queue, stream};
          at.start = startId ? timestamps_.at(*startId) : start;
          at.end = endId ? timestamps_.at(*endId) : end;
          visit(rowid, at, event, first, second, third);
        });
  }

  std::string_view categoryOf(const Event& event) const {
    return (hasCategories_ ? categories_ : strings).at(event.category);
  }
  // These are the system's own numbers, for the file's ids.
  int64_t pidOf(const Whereabouts& at) const { return pids_.at(at.pid.value_or(0)).value_or(at.pid.value_or(0)); }
  int64_t tidOf(const Whereabouts& at) const { return tids_.at(at.tid.value_or(0)).value_or(at.tid.value_or(0)); }

  Database& database;
  int64_t machine = 0;
  TextsById strings;
  ById<Event> events;
  TextsById messages;  // By event: the text of a ROCTx range or mark.
  ById<Agent> agents;

 private:
  void readEvents();
  void readAgents();

  std::string suffix_;
  bool hasCategories_;
  TextsById categories_;
  ById<Cell> timestamps_;
  ById<Whereabouts> tracks_;
  ById<Cell> pids_;
  ById<Cell> tids_;
};

}  // namespace opscope::rocpd
