#include "model/digest/compare/earlier_readings.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <string>

namespace opscope {
namespace {

struct Calls {
  double count = 0;
  double ticks = 0;

  bool operator==(const Calls&) const = default;
};

// These do not depend on how slices were nested, or on what they were taken for.
absl::flat_hash_map<std::string, Calls> callsByName(const Profile& totals) {
  absl::flat_hash_map<std::string, Calls> all;
  for (const Aggregate& one : totals.aggregates) {
    Calls& calls = all[totals.ops[one.op].name];
    calls.count += static_cast<double>(one.count);
    calls.ticks += static_cast<double>(one.total);
  }
  return all;
}

// Signs that a release read other parts of a file.
bool wereReadDifferently(const Digest& one, const Digest& other) {
  return one.summary.devices.size() != other.summary.devices.size() ||
         one.totals.series.size() != other.totals.series.size() || one.totals.warnings != other.totals.warnings;
}

// No two runs agree to the tick in their length and in every op that they share; or, where all ops have other names, in
// the sum of those.
bool areOfOneCapture(const Digest& one, const Digest& other) {
  if (one.sourceFormat != other.sourceFormat || !one.totals.hasTimeAxis() ||
      one.totals.duration != other.totals.duration || one.totals.clock.epochNs != other.totals.clock.epochNs)
    return false;
  if (one.totals.summedSlices != other.totals.summedSlices && !wereReadDifferently(one, other)) return false;
  const auto own = callsByName(one.totals);
  const auto others = callsByName(other.totals);
  bool shareAny = false;
  double excessTicks = 0;
  for (const auto& [name, calls] : own) {
    excessTicks += calls.ticks;
    const auto same = others.find(name);
    if (same == others.end()) continue;
    if (same->second != calls) return false;
    shareAny = true;
  }
  for (const auto& [name, calls] : others) excessTicks -= calls.ticks;
  return shareAny || (!own.empty() && excessTicks == 0);
}

}  // namespace

void preferNewerReadings(std::span<const Digest*> digests) {
  for (const Digest*& digest : digests) {
    if (!digest->timedByMarkers) continue;
    const auto newer = std::ranges::find_if(
        digests, [&](const Digest* other) { return !other->timedByMarkers && areOfOneCapture(*digest, *other); });
    if (newer != digests.end()) digest = *newer;
  }
}

void adoptNewerClasses(std::span<const Digest* const> digests, std::span<RunItems> runs) {
  if (std::ranges::none_of(digests, &Digest::timedByMarkers)) return;
  absl::flat_hash_map<std::string, OpClass> classes;
  for (size_t run = 0; run < runs.size(); ++run) {
    if (digests[run]->timedByMarkers) continue;
    for (const RunItem& item : runs[run].items) classes.try_emplace(item.keys[0], item.opClass);
  }
  for (size_t run = 0; run < runs.size(); ++run) {
    if (!digests[run]->timedByMarkers) continue;
    for (RunItem& item : runs[run].items) {
      if (const auto newer = classes.find(item.keys[0]); newer != classes.end()) item.opClass = newer->second;
    }
  }
}

}  // namespace opscope
