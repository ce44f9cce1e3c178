#include "model/import/xspace/plane_series.h"

#include <fmt/format.h>

#include "model/text/strings.h"

namespace opscope::xspace {

StackId PlaneSeries::stackOf(const std::string& frameworkOp) {
  const auto [entry, isNew] = owners_.try_emplace(frameworkOp);
  if (!isNew || frameworkOp.empty()) return entry->second;
  const std::string name = validUtf8(frameworkOp);
  const std::string_view scope = beforeLast(name, "/");
  const StackId stack = stacks_->under(0, stacks_->addFrame({name}));
  stacks_->nodes[stack].site = stacks_->names.intern(name);
  stacks_->nodes[stack].module = stacks_->names.intern(scope);
  return entry->second = stack;
}

void PlaneSeries::add(const Line& line, Ticks shift, TrackId thread) {
  for (const Line::Allocation& allocation : line.allocations) {
    const std::string& name = line.texts[allocation.allocator];
    Series& series = allocator(name);
    series.samples.push_back({allocation.time + shift, allocation.bytesInUse});
    if (allocation.bytes == 0) continue;
    HeapDraft*& draft = heaps_[name];
    if (draft == nullptr) draft = &builder_.addHeap(std::string(beforeLast(series.name, " allocated")));
    const StackId stack = allocation.bytes > 0 ? stackOf(line.texts[allocation.frameworkOp]) : 0;
    if (stack != 0) draft->heap.owners = Heap::Owners::ByName;
    draft->heap.stacks = stacks_;
    draft->entries.push_back(
        {.time = allocation.time + shift,
         .address = allocation.address,
         .bytes = allocation.bytes,
         .total = static_cast<int64_t>(std::min<double>(allocation.bytesInUse, HeapDraft::kMostBytes)),
         .stack = stack,
         .thread = thread});
  }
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
