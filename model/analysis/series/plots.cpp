#include "model/analysis/series/plots.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

namespace opscope {
namespace {

using Drawing = PlottedSeries::Drawing;

Series emptyLike(const Series& series) {
  return {.name = series.name, .unit = series.unit, .plotHint = series.plotHint, .holds = series.holds};
}

// A total that falls has started again from somewhere unknown, so that interval adds nothing.
Series growthOf(const Series& series) {
  Series growth = emptyLike(series);
  growth.gaps = series.gaps;
  double sum = 0;
  double before = series.samples[0].value;
  for (const Sample& sample : series.samples) {
    growth.samples.push_back({sample.time, sum += std::max(sample.value - std::exchange(before, sample.value), 0.0)});
  }
  return growth;
}

// Each interval's rate holds from its start.
Series rateOf(const Series& series, const Clock& clock) {
  Series rate = emptyLike(series);
  rate.unit = rateUnitOf(series.unit);
  rate.holds = true;
  for (size_t index = 1; index < series.samples.size(); ++index) {
    const Sample& from = series.samples[index - 1];
    const Sample& to = series.samples[index];
    if (to.time == from.time) continue;
    if (to.value < from.value) {
      rate.gaps.push_back(from.time);
    } else {
      rate.samples.push_back({from.time, (to.value - from.value) / clock.toNs(to.time - from.time) * 1e9});
    }
  }
  rate.gaps.push_back(series.samples.back().time);
  return rate;
}

// Plots come in this order: those of a named family first, and times before other units.
auto keyOf(const Series& series) {
  const bool plain = titleOf(series.plotHint).empty();
  return std::tuple(plain, plain ? PlotHint::Number : series.plotHint, series.unit != Unit::Nanoseconds, series.topic,
                    series.unit, series.semantic == Semantic::Cumulative);
}

Plot emptyPlotFor(const Series& series) {
  const std::string_view family = titleOf(series.plotHint).empty() ? titleOf(series.unit) : titleOf(series.plotHint);
  return {series.topic.empty() ? std::string(family) : series.topic, series.plotHint, series.unit,
          series.semantic == Semantic::Cumulative};
}

std::vector<size_t> partOf(const std::vector<size_t>& all, size_t part, size_t parts) {
  return {all.begin() + static_cast<ptrdiff_t>(((all.size() * part) + parts - 1) / parts),
          all.begin() + static_cast<ptrdiff_t>(((all.size() * (part + 1)) + parts - 1) / parts)};
}

}  // namespace

PlottedSeries::PlottedSeries(const Profile& profile, const Series& series)
    : label(series.name), series_(&series), levels_(series) {
  if (series.semantic == Semantic::State || !series.codes.empty()) {
    findBands(profile.duration);
  } else if (series.semantic == Semantic::Delta) {
    drawing = Drawing::Bars;
    for (const Sample& sample : series.samples) sum += sample.value;
  } else if (series.semantic == Semantic::Cumulative) {
    growth_.emplace(growthOf(series));
    if (Series rate = rateOf(series, profile.clock); !rate.samples.empty()) rate_.emplace(std::move(rate));
  }
}

void PlottedSeries::findBands(Ticks end) {
  constexpr size_t kMostStates = 24;  // With more it is a quantity, and is drawn in steps.
  const Series& series = *series_;
  const bool bits = series.unit == Unit::Bitfield && !series.codes.empty();
  std::map<uint64_t, std::pair<const Sample*, std::vector<TimeRange>>> found;
  std::vector<TimeRange> sampled;
  const auto extend = [](std::vector<TimeRange>& ranges, TimeRange range) {
    if (!ranges.empty() && ranges.back().end >= range.begin) return ranges.back().extend(range);
    ranges.push_back(range);
  };
  for (size_t index = 0; index < series.samples.size(); ++index) {
    const Sample& sample = series.samples[index];
    TimeRange range{sample.time, index + 1 < series.samples.size() ? series.samples[index + 1].time : end};
    if (const auto gap = std::ranges::upper_bound(series.gaps, range.begin); gap != series.gaps.end()) {
      range.end = std::min(range.end, *gap);
    }
    range.end = std::max(range.end, range.begin + 1);
    extend(sampled, range);
    const uint64_t code = series.codes.empty() ? std::bit_cast<uint64_t>(sample.value) : series.codes[index];
    for (uint64_t left = bits ? code : 0; left != 0; left &= left - 1)
      extend(found[std::countr_zero(left)].second, range);
    if (bits) continue;
    found[code].first = &sample;
    extend(found[code].second, range);
    if (found.size() > kMostStates) return;
  }
  drawing = bits ? Drawing::Bits : Drawing::States;
  known = IntervalUnion(sampled);
  for (auto& [code, state] : found) {
    bands.push_back(
        {code, bits ? fmt::format("bit {}", code) : formatSample(series, *state.first), IntervalUnion(state.second)});
  }
  if (!bits) std::ranges::stable_sort(bands, std::greater(), [](const Band& band) { return band.times.length(); });
}

PlottedSeries::Values PlottedSeries::values(bool asRate) const {
  if (asRate && rate_) return {rate_->series, rate_->levels};
  return growth_ ? Values{growth_->series, growth_->levels} : Values{*series_, levels_};
}

std::vector<PlottedSeries> plottedSeriesOf(const Profile& profile) {
  absl::flat_hash_map<std::string_view, int> uses;
  for (const Series& series : profile.series) ++uses[series.name];
  std::vector<PlottedSeries> plotted;
  for (const Series& series : profile.series) {
    plotted.emplace_back(profile, series);
    if (uses[series.name] > 1) plotted.back().label += ", " + profile.groups[series.group].name;
  }
  return plotted;
}

std::vector<Plot> plotsOf(const std::vector<PlottedSeries>& series, const Query& filter) {
  std::map<decltype(keyOf(Series())), Plot> families;
  for (size_t index = 0; index < series.size(); ++index) {
    const Series& one = series[index].series();
    if (!filter.matchesName(one.name) && !filter.matchesName(series[index].label)) continue;
    Plot& plot = families.try_emplace(keyOf(one), emptyPlotFor(one)).first->second;
    const bool isCurve = series[index].drawing == Drawing::Curve;
    (!isCurve ? plot.lanes : (one.role == Series::Role::Capacity ? plot.capacities : plot.curves)).push_back(index);
  }
  std::vector<Plot> plots;
  for (auto& [key, family] : families) {
    std::ranges::stable_sort(family.lanes, std::greater(), [&](size_t index) { return series[index].sum; });
    const size_t parts = std::max({size_t{1}, (family.curves.size() + Plot::kMostCurves - 1) / Plot::kMostCurves,
                                   (family.lanes.size() + Plot::kMostLanes - 1) / Plot::kMostLanes});
    for (size_t part = 0; part < parts; ++part) {
      Plot& plot = plots.emplace_back(family);
      if (parts > 1) plot.title += fmt::format(", {} of {}", part + 1, parts);
      plot.curves = partOf(family.curves, part, parts);
      plot.lanes = partOf(family.lanes, part, parts);
      // A capacity belongs over its own device's curves.
      std::erase_if(plot.capacities, [&](size_t capacity) {
        return parts > 1 && std::ranges::none_of(plot.curves, [&](size_t curve) {
                 return series[curve].series().group == series[capacity].series().group;
               });
      });
    }
  }
  return plots;
}

ValueRange axisOf(const Plot& plot, const std::vector<PlottedSeries>& series, bool asRate) {
  ValueRange axis;
  for (const auto* members : {&plot.curves, &plot.capacities}) {
    for (const size_t index : *members) axis.extend(series[index].values(asRate).levels.extremes());
  }
  // Zero degrees is no floor.
  if (plot.hint != PlotHint::Temperature || plot.cumulative) axis.extend({0, 0});
  if (plot.hint == PlotHint::Percentage && !plot.cumulative) axis.extend({0, 100 * displayUnitFor(0, plot.unit).size});
  return axis;
}

}  // namespace opscope
