#include "model/profile/sketch.h"

#include <array>

namespace opscope {

Sketch Sketch::of(std::span<const Ticks> lengths) {
  Sketch sketch;
  if (lengths.empty()) return sketch;
  const auto binOf = [perLog = 1 / std::log(kGrowth)](Ticks length) {
    return length <= 0 ? 0 : 1 + static_cast<int32_t>(std::ceil(std::log(static_cast<double>(length)) * perLog));
  };
  std::array<int64_t, kBins> counts{};
  double sum = 0;
  for (const Ticks length : lengths) {
    ++counts[static_cast<size_t>(binOf(length))];
    sum += static_cast<double>(length);
  }
  sketch.calls = std::ssize(lengths);
  sketch.shortest = std::ranges::min(lengths);
  sketch.longest = std::ranges::max(lengths);
  sketch.mean = sum / static_cast<double>(sketch.calls);
  for (const Ticks length : lengths) sketch.squaredDeviations += std::pow(static_cast<double>(length) - sketch.mean, 2);
  for (int32_t bin = binOf(sketch.shortest); bin <= binOf(sketch.longest); ++bin) {
    if (const int64_t count = counts[static_cast<size_t>(bin)]; count > 0) sketch.counts[bin] = count;
  }
  return sketch;
}

double Sketch::ticksOf(int32_t bin) const {
  const double middle = bin == 0 ? 0 : 2 * std::pow(kGrowth, bin - 1) / (kGrowth + 1);
  return std::clamp(middle, static_cast<double>(shortest), static_cast<double>(longest));
}

double Sketch::percentile(int64_t percent) const {
  const double rank = std::ceil(static_cast<double>(calls) * static_cast<double>(percent) / 100);
  if (rank >= static_cast<double>(calls)) return static_cast<double>(longest);
  double seen = 0;
  for (const auto& [bin, count] : counts) {
    seen += static_cast<double>(count);
    if (seen >= rank) return ticksOf(bin);
  }
  return static_cast<double>(longest);
}

Sketch& Sketch::operator+=(const Sketch& other) {
  if (calls == 0) return *this = other;
  if (other.calls == 0) return *this;
  const double share = static_cast<double>(other.calls) / static_cast<double>(calls + other.calls);
  squaredDeviations += other.squaredDeviations + (std::pow(other.mean - mean, 2) * static_cast<double>(calls) * share);
  mean += (other.mean - mean) * share;
  calls += other.calls;
  shortest = std::min(shortest, other.shortest);
  longest = std::max(longest, other.longest);
  for (const auto& [bin, count] : other.counts) counts[bin] += count;
  return *this;
}

}  // namespace opscope
