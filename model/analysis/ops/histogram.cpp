#include "model/analysis/ops/histogram.h"

#include <algorithm>
#include <cmath>

namespace opscope {
namespace {

constexpr size_t kBins = 32;
constexpr double kLogFromRatio = 20;

}  // namespace

double Histogram::positionOf(double ns) const {
  if (highNs <= lowNs) return 0.5;
  const double clamped = std::clamp(ns, lowNs, highNs);
  return logarithmic ? std::log(clamped / lowNs) / std::log(highNs / lowNs) : (clamped - lowNs) / (highNs - lowNs);
}

double Histogram::nsAt(double position) const {
  return logarithmic ? lowNs * std::pow(highNs / lowNs, position) : lowNs + (position * (highNs - lowNs));
}

size_t Histogram::binOf(double ns) const {
  return std::min(static_cast<size_t>(positionOf(ns) * static_cast<double>(counts.size())), counts.size() - 1);
}

Histogram histogramOf(const Profile& profile, std::span<const SliceId> calls) {
  Histogram histogram;
  if (calls.empty()) return histogram;
  std::vector<Ticks> lengths;
  lengths.reserve(calls.size());
  Ticks shortestPositive = kMostTicks;
  for (const SliceId call : calls) {
    const Ticks length = lengths.emplace_back(profile.slices.length[call]);
    if (length > 0) shortestPositive = std::min(shortestPositive, length);
  }
  histogram.spread = spreadOf(lengths, profile.clock);
  histogram.calls = static_cast<int64_t>(calls.size());
  histogram.highNs = histogram.spread.maxNs;
  histogram.logarithmic = histogram.highNs > kLogFromRatio * profile.clock.toNs(shortestPositive);
  histogram.lowNs = histogram.logarithmic ? profile.clock.toNs(shortestPositive) : histogram.spread.minNs;
  histogram.counts.resize(kBins);
  for (const Ticks length : lengths) ++histogram.counts[histogram.binOf(profile.clock.toNs(length))];
  return histogram;
}

std::vector<Histogram> histogramsOf(std::span<const SketchOnClock> sketches) {
  Histogram axis{.lowNs = INFINITY, .counts = std::vector<int64_t>(kBins)};
  for (const auto& [sketch, nsPerTick] : sketches) {
    if (sketch->calls == 0) continue;
    axis.lowNs = std::min(axis.lowNs, static_cast<double>(sketch->shortest) * nsPerTick);
    axis.highNs = std::max(axis.highNs, static_cast<double>(sketch->longest) * nsPerTick);
  }
  axis.logarithmic = axis.lowNs > 0 && axis.highNs > kLogFromRatio * axis.lowNs;
  std::vector<Histogram> histograms;
  for (const auto& [sketch, nsPerTick] : sketches) {
    Histogram& histogram = histograms.emplace_back(axis);
    histogram.calls = sketch->calls;
    if (sketch->calls == 0) continue;
    histogram.spread.minNs = static_cast<double>(sketch->shortest) * nsPerTick;
    histogram.spread.p50Ns = sketch->percentile(50) * nsPerTick;
    histogram.spread.p99Ns = sketch->percentile(99) * nsPerTick;
    histogram.spread.maxNs = static_cast<double>(sketch->longest) * nsPerTick;
    for (const auto& [bin, count] : sketch->counts)
      histogram.counts[histogram.binOf(sketch->ticksOf(bin) * nsPerTick)] += count;
  }
  return histograms;
}

std::vector<SliceId> callsInBins(const Profile& profile, std::span<const SliceId> calls, const Histogram& histogram,
                                 size_t first, size_t last) {
  std::vector<SliceId> inside;
  std::ranges::copy_if(calls, std::back_inserter(inside), [&](SliceId call) {
    const size_t bin = histogram.binOf(profile.clock.toNs(profile.slices.length[call]));
    return bin >= first && bin <= last;
  });
  return inside;
}

}  // namespace opscope
