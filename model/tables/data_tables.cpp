#include "model/tables/data_tables.h"

#include <fmt/format.h>

#include "model/analysis/series/series_levels.h"
#include "model/digest/compare/wording.h"
#include "model/digest/ranks/heat.h"
#include "model/tables/op_cells.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

using Sink = DataTable::Sink;

std::vector<TextTable::Heading> headingsOf(std::initializer_list<const char*> texts,
                                           std::initializer_list<const char*> numbers) {
  std::vector<TextTable::Heading> headings;
  for (const char* title : texts) headings.push_back({title});
  for (const char* title : numbers) headings.push_back({title, true});
  return headings;
}

std::string cell(std::optional<double> value) { return value ? fmt::format("{}", *value) : ""; }
std::string timeCell(const Profile& profile, Ticks ticks) { return formatPlain(profile.clock.toNs(ticks)); }

template <typename Enum>
std::string idCell(Enum value) {
  return std::string(idOf(value));
}

void addReport(const MetricReport& report, const Query& filter, const Sink& add) {
  for (const Distribution& metric : report.distributions) {
    if (!filter.matchesName(metric.name)) continue;
    add({metric.name, "total_samples", "count", "", std::to_string(metric.totalSamples)});
    if (metric.accumulator) add({metric.name, "accumulator", idCell(metric.unit), "", cell(metric.accumulator->value)});
    for (const Percentile& point : metric.percentiles)
      add({metric.name, 'p' + formatPlain(point.percent), idCell(metric.unit), "", cell(point.at.value)});
  }
  for (const Counter& counter : report.counters) {
    if (filter.matchesName(counter.name)) add({counter.name, "counter", "count", "", std::to_string(counter.value)});
  }
}

}  // namespace

DataTable overviewData(const Profile& profile, const std::shared_ptr<const Summary>& summary) {
  return {headingsOf({"kind", "name", "unit"}, {"value"}), [&profile, summary](const Sink& add) {
            for (const Finding& finding : summary->findings)
              add({"finding", finding.title, "ns", cell(finding.costNs)});
            for (const StepTimes& one : summary->steps.steps) add({"step", one.step->name, "ns", formatPlain(one.ns)});
            const DeviceTimes times = summary->host ? summary->host->times : sumOf(summary->devices);
            for (const auto& [name, ns] : {std::pair("compute", times.computeNs),
                                           {"exposed communication", times.exposedCommNs()},
                                           {"copies", times.copyNs},
                                           {"control flow", times.controlNs},
                                           {"idle", times.idleNs}}) {
              if (times.spanNs > 0) add({summary->host ? "host time" : "device time", name, "ns", formatPlain(ns)});
            }
            for (const Share& share : summary->breakdown.classes)
              add({idCell(share.side) + " class", share.name, "ns", formatPlain(share.selfNs)});
            for (const OpRow& row : summary->ops)
              add({idCell(row.side) + " op", row.name, "ns", formatPlain(row.selfNs)});
            for (const MemoryPeak& peak : summary->memory)
              add({"peak memory", profile.series[peak.series].name, "bytes", cell(peak.peak.value)});
            addReport(profile.report, {}, [&](const Cells& one) { add({one[1], one[0], one[2], one[4]}); });
          }};
}

DataTable slicesData(const Profile& profile, const Scope& scope) {
  return {headingsOf({"group", "track", "name", "class"}, {"start_ns", "duration_ns", "self_ns"}),
          [&profile, scope](const Sink& add) {
            ScopedSlices(profile, scope).forEach([&](SliceId slice) {
              const Track& track = profile.tracks[profile.trackOf(slice)];
              add({profile.groups[track.group].name, track.name, profile.opOf(slice).name,
                   idCell(profile.opOf(slice).opClass), timeCell(profile, profile.slices.start[slice]),
                   timeCell(profile, profile.slices.length[slice]), timeCell(profile, profile.slices.self[slice])});
            });
          }};
}

DataTable opsData(const Profile& profile, const std::shared_ptr<const OpReport>& report) {
  return {opHeadings(), [&profile, report](const Sink& add) {
            for (const OpRow& row : report->rows) add(opCells(profile, row, report->by));
          }};
}

DataTable categoriesData(const std::vector<OpReport>& reports) {
  std::vector<Cells> rows;
  for (const OpReport& report : reports) {
    for (const Share& share : report.breakdown.classes)
      rows.push_back({idCell(report.section), "class", share.name, formatPlain(share.selfNs)});
    for (const Share& share : report.breakdown.categories)
      rows.push_back({idCell(report.section), "category", share.name, formatPlain(share.selfNs)});
  }
  return {headingsOf({"section", "by", "name"}, {"self_ns"}),
          [rows](const Sink& add) { std::ranges::for_each(rows, add); }};
}

DataTable flameData(const Profile& profile, const std::shared_ptr<const FlameTree>& tree) {
  return {headingsOf({"name"}, {"node", "parent", "total_ns", "self_ns"}), [&profile, tree](const Sink& add) {
            for (size_t index = 1; index < tree->nodes.size(); ++index) {
              const FlameNode& node = tree->nodes[index];
              add({node.op ? profile.ops[*node.op].name : node.scope, std::to_string(index),
                   std::to_string(node.parent), formatPlain(node.totalNs), formatPlain(node.selfNs)});
            }
          }};
}

DataTable rooflineData(const std::shared_ptr<const Roofline>& roofline) {
  return {headingsOf({"name", "shape", "bound"},
                     {"time_ns", "flops", "bytes", "flops_per_byte", "flops_per_second", "share_of_peak"}),
          [roofline](const Sink& add) {
            for (const RooflinePoint& point : roofline->points) {
              const OpRow& row = point.row;
              add({row.name, row.shape, idCell(point.bound), formatPlain(row.work.ns), cell(row.work.flops),
                   cell(row.work.bytes), cell(point.intensity()), cell(row.work.flopsPerSecond()),
                   cell(point.shareOfPeak)});
            }
          }};
}

DataTable blocksData(const Profile& profile) {
  return {headingsOf({"thread"}, {"row_begin", "row_end", "col_begin", "col_end", "start_ns", "duration_ns"}),
          [&profile](const Sink& add) {
            const BlockMap map = blockMapOf(profile);
            for (const Tile* tile : map.blocks) {
              add({profile.tracks[profile.trackOf(tile->slice)].name, std::to_string(tile->rows.begin),
                   std::to_string(tile->rows.end), std::to_string(tile->columns.begin),
                   std::to_string(tile->columns.end), timeCell(profile, profile.slices.start[tile->slice]),
                   timeCell(profile, profile.slices.length[tile->slice])});
            }
          }};
}

DataTable metricsData(const Profile& profile, const Scope& scope) {
  const bool byDump = profile.clock.kind == Clock::Kind::Dumps;
  return {headingsOf({"name", "of", "unit"}, {byDump ? "step" : "time_ns", "value"}), [=, &profile](const Sink& add) {
            addReport(profile.report, scope.filter, add);
            for (const Series& series : profile.series) {
              if (!scope.filter.matchesName(series.name)) continue;
              for (const Sample& sample : samplesWithin(series, scope.rangeIn(profile))) {
                const auto dump = static_cast<size_t>(sample.time / Clock::kTicksPerDump);
                const auto place = static_cast<size_t>(&sample - series.samples.data());
                add({series.name, profile.groups[series.group].name, idCell(series.unit),
                     byDump && dump < profile.report.dumps.size() ? std::to_string(profile.report.dumps[dump].step)
                                                                  : timeCell(profile, sample.time),
                     series.codes.empty() ? cell(sample.value) : std::to_string(series.codes[place])});
              }
            }
          }};
}

DataTable ranksData(const std::shared_ptr<const Run>& run) {
  return {headingsOf({"step"}, {"rank", "late_ns", "waited_ns", "step_ns"}), [run](const Sink& add) {
            for (size_t rank = 0; rank < run->ranks.size(); ++rank) {
              for (size_t column = 0; column < run->columns.size(); ++column) {
                Cells cells = {run->columns[column], std::to_string(run->ranks[rank].number)};
                for (const Heat heat : kHeats) cells.push_back(cell(heatOf(*run, heat, rank, column)));
                if (!cells.back().empty()) add(cells);
              }
            }
          }};
}

DataTable comparisonData(const std::shared_ptr<const Comparison>& comparison) {
  return {headingsOf({"name", "kind", "verdict", "cause", "unit"}, {"base", "new", "noise", "base_calls", "new_calls"}),
          [comparison](const Sink& add) {
            for (const ComparedItem& row : comparison->items) {
              add({row.item().name, idCell(row.item().kind), idCell(row.change.verdict), causeText(row),
                   idCell(row.item().unit), cell(row.change.base), cell(row.change.next), cell(row.change.noise),
                   cell(row.base.calls), cell(row.next.calls)});
            }
          }};
}

}  // namespace opscope
