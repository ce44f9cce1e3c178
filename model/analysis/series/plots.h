#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/analysis/query/query.h"
#include "model/analysis/series/series_levels.h"
#include "model/profile/intervals.h"

namespace opscope {

// When a series was in one state, or had one bit set.
struct Band {
  uint64_t code = 0;  // The state, or the number of the bit.
  std::string label;
  IntervalUnion times;
};

// A series that is ready to be drawn. It points into the profile, which must outlive it.
class PlottedSeries {
 public:
  enum class Drawing : uint8_t { Curve, Bars, States, Bits };

  struct Values {
    const Series& series;
    const SeriesLevels& levels;
  };

  PlottedSeries(const Profile& profile, const Series& series);

  const Series& series() const { return *series_; }
  // A running total gives its rate, or its growth since the first sample; any other series gives itself.
  Values values(bool asRate) const;

  std::string label;  // Its name, and its group's where another series has that name.
  Drawing drawing = Drawing::Curve;
  std::vector<Band> bands;  // States, the longest first; or the bits that are ever set, the lowest first.
  IntervalUnion known;      // For bands: the time without gaps.
  double sum = 0;           // For bars.

 private:
  struct Derived {
    explicit Derived(Series values) : series(std::move(values)), levels(series) {}

    Series series;
    SeriesLevels levels;
  };

  void findBands(Ticks end);

  const Series* series_;
  SeriesLevels levels_;
  std::optional<Derived> growth_;
  std::optional<Derived> rate_;
};

std::vector<PlottedSeries> plottedSeriesOf(const Profile& profile);

// Series of one plot hint and unit. The curves share an axis; each of the others has a lane.
struct Plot {
  static constexpr size_t kMostCurves = 7;  // As many as there are colours that all can tell apart.
  static constexpr size_t kMostLanes = 8;

  std::string title;
  PlotHint hint = PlotHint::None;
  Unit unit = Unit::None;
  bool cumulative = false;
  std::vector<size_t> curves;  // Indices of series.
  std::vector<size_t> capacities;
  std::vector<size_t> lanes;
};

// Of the series whose labels match. A family with too many series for one plot gets several.
std::vector<Plot> plotsOf(const std::vector<PlottedSeries>& series, const Query& filter);

// What the plot's axis must span, whatever the zoom.
ValueRange axisOf(const Plot& plot, const std::vector<PlottedSeries>& series, bool asRate);

}  // namespace opscope
