#include "model/import/xspace/plane_series.h"

#include <fmt/format.h>

#include "model/text/strings.h"

namespace opscope::xspace {

void PlaneSeries::add(const Line& line, Ticks shift) {
  for (const Line::Allocation& allocation : line.allocations)
    allocator(line.texts[allocation.allocator]).samples.push_back({allocation.time + shift, allocation.bytesInUse});

  std::map<int64_t, int> statsOfEvent;
  for (const auto& [key, samples] : line.counters) ++statsOfEvent[key.first];
  for (const auto& [key, samples] : line.counters) {
    const std::string event = validUtf8(plane_.event(key.first).name());
    const std::string_view stat = plane_.statName(key.second);
    const bool eventTells = !event.empty() && (statsOfEvent[key.first] == 1 || stat == event);
    Series& series = counter(eventTells ? event : std::string(trimmed(fmt::format("{} {}", event, stat))));
    for (const Sample sample : samples) series.samples.push_back({sample.time + shift, sample.value});
  }
}

Series& PlaneSeries::allocator(const std::string& name) {
  Series*& series = allocators_[name];
  if (series != nullptr) return *series;
  const std::string label = parseNumber<int>(name) ? "Allocator " + name : validUtf8(name);
  series = &builder_.addSeries(group_, fmt::format("{}{} allocated", host_, label));
  series->unit = Unit::Bytes;
  series->plotHint = PlotHint::Memory;
  series->role = Series::Role::MemoryInUse;
  return *series;
}

Series& PlaneSeries::counter(const std::string& name) {
  Series*& series = counters_[name];
  if (series != nullptr) return *series;
  series = &builder_.addSeries(group_, name);
  series->topic = name;  // Only the name tells the unit, so no two counters share an axis.
  series->holds = false;
  return *series;
}

}  // namespace opscope::xspace
