#include "model/analysis/memory/leaks.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "model/base/cancellation.h"

namespace opscope {
namespace {

constexpr size_t kLeastSteps = 3;
constexpr size_t kMostChecks = 32;
constexpr double kLeastShareOfPeak = 0.001;
constexpr double kLeastRisingShare = 0.9;

struct Site {
  std::array<double, kMostChecks> added{};  // Between one check and the next.
  AllocationId latest = 0;

  double growth() const { return std::accumulate(added.begin(), added.end(), 0.0); }
};

}  // namespace

std::optional<Leak> leakOf(const Heap& heap, std::span<const Moment> ends) {
  if (ends.size() <= kLeastSteps) return std::nullopt;
  const size_t steps = ends.size() - 1;
  const size_t intervals = std::min(steps, kMostChecks);
  std::vector<Moment> checks(intervals + 1);
  for (size_t check = 0; check <= intervals; ++check) checks[check] = ends[check * steps / intervals];
  const auto growth = static_cast<double>(heap.live[checks.back()] - heap.live[checks.front()]);
  if (growth <= 0 ||
      growth < kLeastShareOfPeak * static_cast<double>(heap.live[heap.peak()]) * static_cast<double>(intervals))
    return std::nullopt;

  std::map<uint32_t, Site> sites;
  for (AllocationId id = 0; id < heap.allocations.size(); ++id) {
    stopIfCancelled(id);
    const Allocation& allocation = heap.allocations[id];
    // The first checks at which it is there, and gone.
    const auto born = static_cast<size_t>(std::ranges::lower_bound(checks, allocation.from) - checks.begin());
    const auto freed = static_cast<size_t>(std::ranges::lower_bound(checks, allocation.until) - checks.begin());
    if (born == freed) continue;
    Site& site = sites[ownerKeyOf(heap, allocation, OwnerBy::Site)];
    if (born > 0) site.added[born - 1] += static_cast<double>(allocation.bytes);
    if (freed <= intervals) site.added[freed - 1] -= static_cast<double>(allocation.bytes);
    if (freed > intervals && born > 0 && (site.latest == 0 || allocation.bytes >= heap.allocations[site.latest].bytes))
      site.latest = id;
  }
  std::erase_if(sites, [&](const auto& entry) {
    const auto rising = std::ranges::count_if(entry.second.added, [](double bytes) { return bytes > 0; });
    return static_cast<double>(rising) < kLeastRisingShare * static_cast<double>(intervals);
  });
  double steady = 0;
  for (const auto& [key, site] : sites) steady += site.growth();
  if (steady < growth / 2) return std::nullopt;
  const auto& [key, worst] =
      *std::ranges::max_element(sites, {}, [](const auto& entry) { return entry.second.growth(); });
  const auto perStep = [&](double bytes) {
    return static_cast<int64_t>(std::min(bytes / static_cast<double>(steps), 1e18));
  };
  return Leak{ownerNameOf(heap, key, OwnerBy::Site), perStep(worst.growth()), perStep(std::min(growth, steady)),
              static_cast<int64_t>(steps), worst.latest};
}

}  // namespace opscope
