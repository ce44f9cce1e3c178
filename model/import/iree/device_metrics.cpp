#include "model/import/iree/device_metrics.h"

#include <fmt/format.h>

#include <numeric>

#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::iree {
namespace {

using Descriptor = DeviceMetrics::Descriptor;
using ValueKind = DeviceMetrics::ValueKind;

// Each in the order of the file's numbers.
constexpr std::array kUnits = {Unit::None,
                               Unit::Count,
                               Unit::Hertz,
                               Unit::Bytes,
                               Unit::BytesPerSecond,
                               Unit::Millipercent,
                               Unit::MillidegreesCelsius,
                               Unit::Microwatts,
                               Unit::Microjoules,
                               Unit::Bitfield,
                               Unit::Code};
constexpr std::array kValueKinds = {ValueKind::None, ValueKind::Signed, ValueKind::Unsigned, ValueKind::Real};
constexpr std::array kSemantics = {Semantic::None,       Semantic::Instant, Semantic::Average,
                                   Semantic::Cumulative, Semantic::Delta,   Semantic::State};
constexpr std::array kHints = {PlotHint::None,       PlotHint::Number,    PlotHint::Memory,
                               PlotHint::Percentage, PlotHint::Frequency, PlotHint::Temperature,
                               PlotHint::Power,      PlotHint::Energy,    PlotHint::Bandwidth};

// A number that a later version adds reads as "none".
template <typename Table>
auto lookUp(const Table& table, uint32_t number) {
  return table[number < table.size() ? number : 0];
}

std::optional<Descriptor> builtIn(uint64_t id) {
  using enum ValueKind;
  static const auto kBuiltIn = std::to_array<Descriptor>({
      {"clock.compute.current", Unit::Hertz, Unsigned, Semantic::Instant, PlotHint::Frequency},
      {"clock.memory.current", Unit::Hertz, Unsigned, Semantic::Instant, PlotHint::Frequency},
      {"temperature.edge", Unit::MillidegreesCelsius, Signed, Semantic::Instant, PlotHint::Temperature},
      {"temperature.hotspot", Unit::MillidegreesCelsius, Signed, Semantic::Instant, PlotHint::Temperature},
      {"temperature.memory", Unit::MillidegreesCelsius, Signed, Semantic::Instant, PlotHint::Temperature},
      {"power.socket", Unit::Microwatts, Unsigned, Semantic::Instant, PlotHint::Power},
      {"energy.socket", Unit::Microjoules, Unsigned, Semantic::Cumulative, PlotHint::Energy},
      {"activity.compute", Unit::Millipercent, Unsigned, Semantic::Average, PlotHint::Percentage},
      {"activity.memory", Unit::Millipercent, Unsigned, Semantic::Average, PlotHint::Percentage},
      {"memory.local.used", Unit::Bytes, Unsigned, Semantic::Instant, PlotHint::Memory},
      {"memory.local.total", Unit::Bytes, Unsigned, Semantic::Instant, PlotHint::Memory},
      {"memory.traffic.read", Unit::BytesPerSecond, Unsigned, Semantic::Average, PlotHint::Bandwidth},
      {"memory.traffic.write", Unit::BytesPerSecond, Unsigned, Semantic::Average, PlotHint::Bandwidth},
      {"throttle.status", Unit::Bitfield, Unsigned, Semantic::State, PlotHint::Number},
      {"performance.tier", Unit::Code, Unsigned, Semantic::State, PlotHint::Number},
  });
  return id >= 1 && id <= kBuiltIn.size() ? std::optional(kBuiltIn[id - 1]) : std::nullopt;
}

Series::Role roleOf(std::string_view name) {
  if (name == "clock.compute.current") return Series::Role::ComputeClock;
  if (name == "activity.compute") return Series::Role::Utilisation;
  if (name == "throttle.status") return Series::Role::ThrottleFlags;
  if (name == "memory.local.used") return Series::Role::MemoryInUse;
  return name == "memory.local.total" ? Series::Role::Capacity : Series::Role::None;
}

double valueOf(uint64_t bits, ValueKind kind) {
  if (kind == ValueKind::Real) return std::bit_cast<double>(bits);
  return kind == ValueKind::Signed ? static_cast<double>(std::bit_cast<int64_t>(bits)) : static_cast<double>(bits);
}

}  // namespace

void DeviceMetrics::addSource(const Record& record) {
  using namespace metric_source;
  sources_[record[kId]].name = validUtf8(record.text(kSize, record[kNameLength]));
}

void DeviceMetrics::addDescriptor(const Record& record) {
  using namespace metric_descriptor;
  sources_[record[kSource]].metrics[record[kMetric]].descriptor = {
      validUtf8(record.text(kSize, record[kNameLength])),
      lookUp(kUnits, record[kUnit]),
      lookUp(kValueKinds, record[kValueKind]),
      lookUp(kSemantics, record[kSemantic]),
      lookUp(kHints, record[kPlotHint]),
      validUtf8(record.text(kSize + record[kNameLength], record[kDescriptionLength]))};
}

bool DeviceMetrics::addSample(const Record& record) {
  using namespace metric_sample;
  const Ticks time = std::midpoint(record[kHostBegin], record[kHostEnd]);
  if (!isUsable(time) || record[kValueCount] > (record.bytes.size() - kSize) / metric_value::kSize) return false;
  Source& source = sources_[record[kSource]];
  source.group = devices_[record[kDevice]].group;
  source.times.push_back(time);
  for (size_t index = 0; index < record[kValueCount]; ++index) {
    const Record value{record.bytes.substr(kSize + (index * metric_value::kSize))};
    source.metrics[value[metric_value::kMetric]].values.emplace_back(time, value[metric_value::kBits]);
  }
  return true;
}

void DeviceMetrics::finish() {
  int64_t undescribed = 0;
  for (auto& [sourceId, source] : sources_) {
    std::ranges::sort(source.times);
    for (auto& [id, metric] : source.metrics) {
      if (metric.values.empty()) continue;
      const Descriptor known = builtIn(id).value_or(Descriptor{fmt::format("metric {:#x}", id)});
      Descriptor descriptor = metric.descriptor.value_or(known);
      if (descriptor.name.empty()) descriptor.name = known.name;
      undescribed += metric.descriptor || builtIn(id) ? 0 : 1;
      if (descriptor.kind == ValueKind::None) {
        builder_.addFact("Not plotted", descriptor.name + ", which has no numbers");
      } else {
        addSeries(source, metric, descriptor);
      }
    }
  }
  if (undescribed == 0) return;
  builder_.warn(
      fmt::format("No descriptor says how to read {}; shown as whole numbers.", countOf(undescribed, "metric")));
}

void DeviceMetrics::addSeries(const Source& source, Metric& metric, const Descriptor& descriptor) {
  Series& series = builder_.addSeries(source.group, descriptor.name);
  series.description = descriptor.description;
  if (!source.name.empty()) series.description += (series.description.empty() ? "From " : " From ") + source.name;
  series.unit = descriptor.unit;
  series.semantic = descriptor.semantic;
  series.plotHint = descriptor.hint;
  series.role = roleOf(descriptor.name);
  series.holds = descriptor.semantic == Semantic::Average || descriptor.semantic == Semantic::State;
  const bool coded = descriptor.kind != ValueKind::Real && (series.unit == Unit::Bitfield || series.unit == Unit::Code);
  std::ranges::stable_sort(metric.values, {}, [](const auto& value) { return value.first; });
  std::erase_if(metric.values,
                [&](const auto& value) { return !std::isfinite(valueOf(value.second, descriptor.kind)); });
  for (const auto& [time, bits] : metric.values) {
    const auto missed =
        std::ranges::upper_bound(source.times, series.samples.empty() ? time : series.samples.back().time);
    if (missed != source.times.end() && *missed < time) series.gaps.push_back(*missed);
    series.samples.push_back({time, valueOf(bits, descriptor.kind)});
    if (coded) series.codes.push_back(bits);
  }
  if (series.samples.empty() || series.samples.back().time == source.times.back()) return;
  series.gaps.push_back(*std::ranges::upper_bound(source.times, series.samples.back().time));
}

}  // namespace opscope::iree
