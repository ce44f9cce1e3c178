#include "model/tables/data_tables.h"

#include "model/analysis/series/series_levels.h"
#include "model/digest/ranks/heat.h"
#include "model/tables/comparison_columns.h"
#include "model/tables/op_columns.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

// One value of a metric report or of a series.
struct MetricValue {
  std::string_view name;
  std::string_view of;
  Unit unit;
  Cell value;
  Cell at;
};

void forEachReported(const MetricReport& report, const Query& filter,
                     const std::function<void(const MetricValue&)>& add) {
  for (const Distribution& metric : report.distributions) {
    if (!filter.matchesName(metric.name)) continue;
    add({metric.name, "total_samples", Unit::Count, metric.totalSamples});
    if (metric.accumulator) add({metric.name, "accumulator", metric.unit, metric.accumulator->value});
    for (const Percentile& point : metric.percentiles)
      add({metric.name, 'p' + formatPlain(point.percent), metric.unit, point.at.value});
  }
  for (const Counter& counter : report.counters) {
    if (filter.matchesName(counter.name)) add({counter.name, "counter", Unit::Count, counter.value});
  }
}

void forEachSample(const Profile& profile, const Scope& scope, const std::function<void(const MetricValue&)>& add) {
  const bool byDump = profile.clock.kind == Clock::Kind::Dumps;
  for (const Series& series : profile.series) {
    if (!scope.filter.matchesName(series.name)) continue;
    for (const Sample& sample : samplesWithin(series, scope.rangeIn(profile))) {
      const auto dump = static_cast<size_t>(sample.time / Clock::kTicksPerDump);
      const auto place = static_cast<size_t>(&sample - series.samples.data());
      add({.name = series.name,
           .of = profile.groups[series.group].name,
           .unit = series.unit,
           .value = series.codes.empty() ? Cell(sample.value) : Cell(series.codes[place]),
           .at = byDump && dump < profile.report.dumps.size() ? Cell(profile.report.dumps[dump].step)
                                                              : Cell(profile.clock.toNs(sample.time))});
    }
  }
}

void forEachHeadline(const Profile& profile, const Summary& summary,
                     const std::function<void(const MetricValue&)>& add) {
  const auto addTime = [&](std::string_view of, std::string_view name, double ns) {
    add({name, of, Unit::Nanoseconds, roundedToThousandths(ns)});
  };
  for (const Finding& finding : summary.findings)
    add({finding.title, "finding", Unit::Nanoseconds, finding.costNs ? Cell(*finding.costNs) : Cell(Unknown())});
  for (const StepTimes& one : summary.steps.steps) addTime("step", one.step->name, one.elapsedNs);
  const DeviceTimes times = summary.host ? summary.host->times : sumOf(summary.devices);
  for (const auto& [name, ns] : {std::pair("compute", times.computeNs),
                                 {"exposed communication", times.exposedCommNs()},
                                 {"copies", times.copyNs},
                                 {"control flow", times.controlNs},
                                 {"idle", times.idleNs}}) {
    if (times.spanNs > 0) addTime(summary.host ? "host time" : "device time", name, ns);
  }
  for (const Share& share : summary.breakdown.classes)
    addTime(std::string(idOf(share.side)) + " class", share.name, share.selfNs);
  for (const OpRow& row : summary.ops) addTime(std::string(idOf(row.side)) + " op", row.name, row.selfNs);
  for (const MemoryPeak& peak : summary.memory)
    add({profile.series[peak.series].name, "peak memory", Unit::Bytes, peak.peak.value});
  forEachReported(profile.report, {}, add);
}

// Adds the start and length of the slice that `sliceOf` gives for a row.
template <typename Row, typename SliceOf>
Columns<Row> withTimes(Columns<Row> columns, const Profile& profile, SliceOf sliceOf) {
  columns.emplace_back("start_ns", "Start", Unit::Nanoseconds, "From the profile's start",
                       [=, &profile](Row row) { return profile.clock.toNs(profile.slices.start[sliceOf(row)]); });
  columns.emplace_back("duration_ns", "Length", Unit::Nanoseconds, "How long it took",
                       [=, &profile](Row row) { return profile.clock.toNs(profile.slices.length[sliceOf(row)]); });
  return columns;
}

}  // namespace

Table overviewData(const Profile& profile, const std::shared_ptr<const Summary>& summary) {
  Columns<MetricValue> columns = {
      {"kind", "Kind", Unit::None, "What the value is", &MetricValue::of},
      {"name", "Name", Unit::None, "What it is of", &MetricValue::name},
      {"unit", "Unit", Unit::None, "Of the value", &MetricValue::unit},
      {"value", "Value", Unit::None, "In that unit", &MetricValue::value},
  };
  return tableFrom(std::move(columns),
                   [&profile, summary](const auto& add) { forEachHeadline(profile, *summary, add); });
}

Table slicesData(const Profile& profile, const Scope& scope) {
  const auto trackOf = [&profile](SliceId slice) -> const Track& { return profile.tracks[profile.trackOf(slice)]; };
  Columns<SliceId> columns = withTimes<SliceId>(
      {
          {"group", "Group", Unit::None, "Its process or device",
           [=, &profile](SliceId slice) { return std::string_view(profile.groups[trackOf(slice).group].name); }},
          {"track", "Track", Unit::None, "Its thread or stream",
           [=](SliceId slice) { return std::string_view(trackOf(slice).name); }},
          {"name", "Name", Unit::None, "Its op",
           [&profile](SliceId slice) { return std::string_view(profile.opOf(slice).name); }},
          {"class", "Class", Unit::None, "The kind of work",
           [&profile](SliceId slice) { return profile.opOf(slice).opClass; }},
      },
      profile, std::identity());
  columns.emplace_back("self_ns", "Self", Unit::Nanoseconds, "Its length less the slices directly inside it",
                       [&profile](SliceId slice) { return profile.clock.toNs(profile.slices.self[slice]); });
  return tableFrom(std::move(columns),
                   [&profile, scope](const auto& add) { ScopedSlices(profile, scope).forEach(add); });
}

Table opsData(const Profile& profile, const std::shared_ptr<const OpReport>& report) {
  return tableFrom(
      opColumns(Output::Data, profile,
                {.by = report->by, .withPath = hasPathTimes(report->rows), .arguments = report->arguments}),
      [report](const auto& add) { std::ranges::for_each(report->rows, add); });
}

Table categoriesData(const std::vector<OpReport>& reports) {
  struct Row {
    Section section;
    const char* by;
    std::string name;
    double selfNs;
  };
  std::vector<Row> rows;
  for (const OpReport& report : reports) {
    for (const Share& share : report.breakdown.classes)
      rows.push_back({report.section, "class", share.name, share.selfNs});
    for (const Share& share : report.breakdown.categories)
      rows.push_back({report.section, "category", share.name, share.selfNs});
  }
  Columns<Row> columns = {
      {"section", "Section", Unit::None, "The table that its ops are listed in", &Row::section},
      {"by", "By", Unit::None, "Class or category", &Row::by},
      {"name", "Name", Unit::None, "The class or category", &Row::name},
      {"self_ns", "Self", Unit::Nanoseconds, "The self time of its ops", &Row::selfNs},
  };
  return tableFrom(std::move(columns), [rows](const auto& add) { std::ranges::for_each(rows, add); });
}

Table flameData(const Profile& profile, const std::shared_ptr<const FlameTree>& tree) {
  Columns<FlameNode> columns = {
      {"name", "Name", Unit::None, "Its op or scope",
       [&profile](const FlameNode& node) { return node.op ? profile.ops[*node.op].name : node.scope; }},
      {"node", "Node", Unit::None, "Its number; the root is 0",
       [tree](const FlameNode& node) { return &node - tree->nodes.data(); }},
      {"parent", "Parent", Unit::None, "The node that it lies in", &FlameNode::parent},
      {"total_ns", "Total", Unit::Nanoseconds, "With the nodes inside it", &FlameNode::totalNs},
      {"self_ns", "Self", Unit::Nanoseconds, "Without them", &FlameNode::selfNs},
  };
  return tableFrom(std::move(columns), [tree](const auto& add) {
    for (size_t index = 1; index < tree->nodes.size(); ++index) add(tree->nodes[index]);
  });
}

Table rooflineData(const std::shared_ptr<const Roofline>& roofline) {
  using Point = RooflinePoint;
  Columns<Point> columns = {
      {"name", "Op", Unit::None, "The op", [](const Point& point) { return point.row.name; }},
      {"shape", "Shape", Unit::None, "Of its inputs", [](const Point& point) { return point.row.shape; }},
      {"bound", "Bound", Unit::None, "The peak that limits it",
       [](const Point& point) { return point.ofPeak ? idOf(point.ofPeak->bound) : "unknown"; }},
      {"time_ns", "Time", Unit::Nanoseconds, "Of the calls that have a cost",
       [](const Point& point) { return point.row.work.ns; }},
      {"flops", "FLOP", Unit::Count, "Done by those calls", [](const Point& point) { return point.row.work.flops; }},
      {"bytes", "Bytes", Unit::Bytes, "Read and written by them",
       [](const Point& point) { return point.row.work.bytes; }},
      {"flops_per_byte", "Intensity", Unit::None, "FLOP over bytes", &Point::intensity},
      {"flops_per_second", "FLOP/s", Unit::PerSecond, "FLOP over time",
       [](const Point& point) { return point.row.work.flopsPerSecond(); }},
      {"share_of_peak", "Of peak", Unit::None, "Its share of the roof above it",
       [](const Point& point) { return point.ofPeak ? std::optional(point.ofPeak->share) : std::nullopt; }},
  };
  return tableFrom(std::move(columns), [roofline](const auto& add) { std::ranges::for_each(roofline->points, add); });
}

Table blocksData(const Profile& profile) {
  Columns<const Tile*> columns = withTimes<const Tile*>(
      {
          {"thread", "Thread", Unit::None, "That computed the block",
           [&profile](const Tile* tile) { return profile.tracks[profile.trackOf(tile->slice)].name; }},
          {"row_begin", "From row", Unit::None, "Its first row", [](const Tile* tile) { return tile->rows.begin; }},
          {"row_end", "To row", Unit::None, "The row after its last", [](const Tile* tile) { return tile->rows.end; }},
          {"col_begin", "From column", Unit::None, "Its first column",
           [](const Tile* tile) { return tile->columns.begin; }},
          {"col_end", "To column", Unit::None, "The column after its last",
           [](const Tile* tile) { return tile->columns.end; }},
      },
      profile, [](const Tile* tile) { return tile->slice; });
  return tableFrom(std::move(columns), [&profile](const auto& add) {
    const BlockMap map = blockMapOf(profile);
    std::ranges::for_each(map.blocks, add);
  });
}

Table metricsData(const Profile& profile, const Scope& scope) {
  using C = TableColumn<MetricValue>;
  Columns<MetricValue> columns = {
      C("name", "Name", Unit::None, "The metric, counter or series", &MetricValue::name),
      C("of", "Of", Unit::None, "Which figure of a metric it is, or a series' process or device", &MetricValue::of),
      C("unit", "Unit", Unit::None, "Of the value", &MetricValue::unit),
      profile.clock.kind == Clock::Kind::Dumps
          ? C("step", "Step", Unit::None, "Of a sample's dump", &MetricValue::at)
          : C("time_ns", "Time", Unit::Nanoseconds, "Of a sample, from the profile's start", &MetricValue::at),
      C("value", "Value", Unit::None, "In that unit", &MetricValue::value),
  };
  return tableFrom(std::move(columns), [&profile, scope](const auto& add) {
    forEachReported(profile.report, scope.filter, add);
    forEachSample(profile, scope, add);
  });
}

Table ranksData(const std::shared_ptr<const Run>& run) {
  using C = TableColumn<HeatCell>;
  const auto heat = [&](const char* id, const char* meaning, Heat shown) {
    return C(id, std::string(titleOf(shown)), Unit::Nanoseconds, meaning,
             [run, shown](const HeatCell& cell) { return heatOf(*run, shown, cell.rank, cell.column); })
        .rounded(false);
  };
  Columns<HeatCell> columns = {
      C("step", "Step", Unit::None, "The step, as the ranks share it",
        [run](const HeatCell& cell) { return run->columns[cell.column]; }),
      C("rank", "Rank", Unit::None, "Its number in the job",
        [run](const HeatCell& cell) { return run->ranks[cell.rank].number; }),
      heat("late_ns", "How long the rank kept its peers waiting", Heat::Late),
      heat("waited_ns", "How long it waited for them", Heat::Waited),
      heat("step_ns", "How long its step took", Heat::StepTime),
  };
  return tableFrom(std::move(columns), [run](const auto& add) {
    for (size_t rank = 0; rank < run->ranks.size(); ++rank) {
      for (size_t column = 0; column < run->columns.size(); ++column) {
        if (heatOf(*run, Heat::StepTime, rank, column)) add(HeatCell{rank, column});
      }
    }
  });
}

Table comparisonData(const std::shared_ptr<const Comparison>& comparison) {
  return tableFrom(comparisonColumns(Output::Data, *comparison), [comparison](const auto& add) {
    for (const ComparedItem& row : comparison->items) add(&row);
  });
}

}  // namespace opscope
