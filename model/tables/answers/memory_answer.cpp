#include "model/tables/answers/memory_answer.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/tables/answers/ops_answer.h"
#include "model/tables/answers/profiles_json.h"
#include "model/tables/answers/summary_answer.h"
#include "model/tables/memory_columns.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

std::optional<double> peakNsOf(const Profile& profile, const Heap& heap, Moment peak) {
  return when(!heap.times.empty() && peak > 0,
              heap.times.empty() ? 0 : profile.clock.toNs(heap.timeOf(peak) - heap.times[0]));
}

Json failuresJson(const Heap& heap) {
  Json list = Json::array();
  for (const OutOfMemory& failure : heap.failures) {
    Json& json = list.emplace_back(Json{{"bytes", failure.bytes}, {"live_bytes", heap.live[failure.moment]}});
    if (failure.deviceFreeBytes) json["device_free_bytes"] = *failure.deviceFreeBytes;
    if (!heap.reserved.empty()) json["reserved_bytes"] = heap.reserved[failure.moment];
  }
  return list;
}

Json heapJson(const Profile& profile, const Heap& heap, std::optional<size_t> top) {
  const HeapState peak = stateAt(heap, heap.peak());
  const int64_t earlier = std::ranges::count(heap.allocations, 0, &Allocation::from);
  Json json = {{"name", jsonText(heap.name)},
               {"entries", heap.last()},
               {"allocations", std::ssize(heap.allocations) - earlier},
               {"owners", idOf(heap.owners)},
               {"estimated", heap.estimated},
               {"start_bytes", heap.live.front()},
               {"peak_bytes", heap.live[peak.moment]},
               {"peak_entry", int64_t{peak.moment} - 1},
               {"untracked_bytes", peak.untrackedBytes},
               {"end_bytes", heap.live.back()}};
  if (heap.device) json["device"] = *heap.device;
  if (const auto ns = peakNsOf(profile, heap, peak.moment)) json["at_ns"] = jsonNs(ns);
  if (!heap.reserved.empty()) {
    json.update({{"start_reserved_bytes", heap.reserved.front()},
                 {"peak_reserved_bytes", std::ranges::max(heap.reserved)},
                 {"reserved_at_peak_bytes", heap.reserved[peak.moment]},
                 {"end_reserved_bytes", heap.reserved.back()}});
  }
  if (const auto& dump = heap.dump) {
    json.update({{"live_at_start", earlier},
                 {"peak_block_bytes", dump->peakBlockBytes},
                 {"end_block_bytes", dump->blockBytes},
                 {"segments", dump->segmentCount},
                 {"largest_free_bytes", dump->largestFreeBytes},
                 {"stranded_bytes", dump->strandedBytes}});
  }
  json["ooms"] = failuresJson(heap);
  json["sites_at_peak"] = jsonRows(tableOf(memoryOwnerColumns(Output::Json, heap.owners, OwnerBy::Site),
                                           topOf(ownersOf(heap, peak, OwnerBy::Site), top)));
  json["live_at_peak"] = jsonRows(tableOf(allocationColumns(Output::Json, heap), topOf(peak.alive, top)));
  return json;
}

std::string heapText(const Profile& profile, const Heap& heap, OwnerBy by, size_t top) {
  const auto bytes = [](int64_t count) { return formatBytes(static_cast<double>(count)); };
  const HeapState peak = stateAt(heap, heap.peak());
  std::string text = fmt::format("\n{}: a peak of {}", printable(heap.name), bytes(heap.live[peak.moment]));
  if (const auto ns = peakNsOf(profile, heap, peak.moment))
    text += fmt::format(", {} after its first entry", formatDuration(*ns));
  text += fmt::format("\n  {} at the start, and {} at the end.", bytes(heap.live.front()), bytes(heap.live.back()));
  if (!heap.reserved.empty()) text += fmt::format(" At most {} reserved.", bytes(std::ranges::max(heap.reserved)));
  if (heap.dump)
    text += fmt::format(" At most {} in blocks, as max_memory_allocated() counts. {} stranded at the dump.",
                        bytes(heap.dump->peakBlockBytes), bytes(heap.dump->strandedBytes));
  std::vector<MemoryOwner> owners = ownersOf(heap, peak, by);
  if (peak.untrackedBytes > 0) owners.insert(owners.begin(), {untrackedTitleOf(heap.owners), peak.untrackedBytes});
  return fmt::format("{}\n  {}\n\nAlive at the peak\n{}{}", text, ownersNoteOf(heap),
                     alignedText(textTableOf(memoryOwnerColumns(Output::Text, heap.owners, by), topOf(owners, top))),
                     remainderText(owners.size(), top));
}

std::vector<Finding> findingsOfMemory(const Capture& profile) {
  std::vector<Finding> findings = summarise(profile, {}).findings;
  std::erase_if(findings, [](const Finding& finding) { return finding.evidence.place != Evidence::Place::Memory; });
  return findings;
}

}  // namespace

std::string memoryJson(std::span<const Capture> profiles, std::optional<size_t> top) {
  return profilesJson(profiles, [&](Json& json, const Capture& profile) {
    if (std::ranges::any_of(profile->heaps, [](const Heap& heap) { return heap.dump.has_value(); }))
      json["annotations"] = profile->numberOfFact("Annotations");
    Json& heaps = json["memory"] = Json::array();
    for (const Heap& heap : profile->heaps) heaps.push_back(heapJson(*profile, heap, top));
  });
}

std::string memoryText(const Capture& profile, OwnerBy by, size_t top) {
  std::string text = printable(profile->file) + '\n' + findingsText(findingsOfMemory(profile));
  for (const Heap& heap : profile->heaps) text += heapText(*profile, heap, by, top);
  return text;
}

}  // namespace opscope
