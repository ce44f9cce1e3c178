#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/analysis/ops/grouping.h"
#include "model/analysis/query/scope.h"

namespace opscope {

// Of the lengths of whole calls. Percentiles are by nearest rank, and the deviation is the population's.
struct Spread {
  double minNs = 0;
  double meanNs = 0;
  double p50Ns = 0;
  double p99Ns = 0;
  double maxNs = 0;
  double deviationNs = 0;
};

// `sketch` must have calls.
Spread spreadOf(const Sketch& sketch, const Clock& clock);

// Reorders `lengths`, which must not be empty.
Spread spreadOf(std::span<Ticks> lengths, const Clock& clock);

// The work of the calls that have a cost, and the time in which they did it. Calls count whole.
struct Work {
  double flops = 0;
  double bytes = 0;
  double ns = 0;
  bool estimated = false;  // From shapes, and not by the producer.
  bool onDevice = false;
  OpCost untimed;  // Of calls whose time is not that of their work, and which so have no rate.
  ByFormat flopsByFormat;

  std::optional<double> flopsPerSecond() const {
    return flops > 0 && ns > 0 ? std::optional(flops / ns * 1e9) : std::nullopt;
  }
  std::optional<double> bytesPerSecond() const {
    return bytes > 0 && ns > 0 ? std::optional(bytes / ns * 1e9) : std::nullopt;
  }
  Work& operator+=(const Work& other);
};

struct MeasureSum {
  int64_t calls = 0;  // That have a reading.
  double sum = 0;

  // The figure to show for it; nothing if it was not recorded.
  std::optional<double> figure(const Measure& measure) const {
    if (calls == 0) return std::nullopt;
    return measure.kind == Measure::Kind::Counter ? sum / static_cast<double>(calls) : sum;
  }
};

// What the calls of a row have for one argument.
struct ArgumentSpan {
  std::optional<std::string> first;  // Absent if none has it.
  bool varies = false;               // Also where only some have it.
  std::optional<double> least;       // Of those that are numbers.
  std::optional<double> most;
};

// A call that crosses the scope's range counts as one call, and adds the part inside it to the total and self time.
struct OpRow {
  std::string name;
  std::string shape;  // When grouped by shape.
  Section section = Section::HostOps;
  Side side = Side::Host;
  OpId op = 0;              // The op with the most self time in the row.
  bool oneClass = true;     // Whether all its ops are of that op's class,
  bool oneCategory = true;  // and of its category,
  bool oneOrigin = true;    // and from its line and file.
  bool owned = false;       // As in Grouper::Group.
  std::optional<OpId> owner;
  std::array<double, kOpClasses.size()> selfByClassNs{};
  int64_t count = 0;
  double totalNs = 0;
  double selfNs = 0;
  std::optional<Spread> spread;  // Absent if some of its calls were recorded only as a sum.
  std::optional<double> minNs;   // Known for some rows that have no spread.
  std::optional<double>
      launchedNs;                // For host rows, if asked for: the time of the device work that their calls launched.
  std::optional<double> pathNs;  // If asked for: of their self time, that on the critical path.
  Work work;
  std::vector<MeasureSum> measures;     // By MeasureId.
  std::vector<ArgumentSpan> arguments;  // Those that were asked for.

  double meanNs() const { return spread ? spread->meanNs : totalNs / static_cast<double>(count); }
};

struct OpRequest {
  EnumSet<Section> sections;
  Grouping by;
  bool withSpread = true;
  bool withLaunched = false;
};

// Rows by self time, the largest first.
std::vector<OpRow> opStatistics(const Profile& profile, const Scope& scope, const OpRequest& request);

// The same for some slices, in order of their ids, and without spreads.
std::vector<OpRow> statisticsOfCalls(const Profile& profile, std::span<const SliceId> calls, GroupBy by);

// One row for all of them, without a name. There must be some.
OpRow sumOfCalls(const Profile& profile, std::span<const SliceId> calls);

// Of the self time of the first section's rows, the share that has an owner. Nothing unless `by` is an attribution.
std::optional<double> attributedShareOf(std::span<const OpRow> rows, GroupBy by);

// The row that `slice` counts towards, if it is among `rows`.
std::optional<size_t> rowHolding(const Profile& profile, const std::vector<OpRow>& rows, const Grouping& by,
                                 SliceId slice);

// The calls behind one of those rows, in order of their ids.
std::vector<SliceId> callsOf(const Profile& profile, const Scope& scope, const Grouping& by, const OpRow& row);

}  // namespace opscope
