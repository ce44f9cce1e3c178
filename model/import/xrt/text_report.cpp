#include "model/import/xrt/text_report.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cmath>

#include "model/base/saturating.h"
#include "model/import/tally.h"
#include "model/import/xrt/values.h"
#include "model/io/lines.h"
#include "model/text/markup.h"
#include "model/text/strings.h"

namespace opscope::xrt {
namespace {

// Where the first "99%=" of a line starts.
std::optional<size_t> firstPointIn(std::string_view text) {
  const size_t sign = text.find("%=");
  if (sign == std::string_view::npos) return std::nullopt;
  return text.substr(0, sign).find_last_not_of("0123456789.") + 1;
}

// The lines of one metric.
class MetricLines {
 public:
  explicit MetricLines(std::string_view name) : metric_{validUtf8(name)} {}

  bool begun() const { return begun_; }
  bool damaged() const { return damaged_; }

  // False if the line is none of this metric's. `bare` is its text without a logger's prefix.
  bool add(const Line& line, std::string_view bare) {
    if (const auto count = line.after("TotalSamples:")) {
      const auto number = parseNumber<int64_t>(*count);
      if (begun_ || !number || *number < 0) return false;
      metric_.totalSamples = *number;
      return begun_ = true;
    }
    if (!begun_) return false;
    // An empty value is a time of under a microsecond, unless the line was cut there.
    if (!line.whole && (line.text.ends_with('=') || line.text.ends_with("Accumulator:"))) return false;
    if (points_) return addWrappedPoints(bare);
    if (const auto points = line.after("Percentiles:")) {
      points_ = *points;
      return true;
    }
    // Until 2019 the accumulator was called a counter.
    const auto old = accumulated_ ? std::nullopt : line.after("Counter:");
    if (const auto sum = old && parseValue(*old) ? old : line.after("Accumulator:")) {
      accumulated_ = true;
      metric_.accumulator = figureOf(*sum);
    } else if (const auto mean = line.after("Mean:")) {
      metric_.mean = figureOf(*mean);
    } else if (const auto deviation = line.after("StdDev:")) {
      metric_.deviation = figureOf(*deviation);
    } else if (const auto rate = line.after("Rate:")) {
      metric_.samplesPerSecond = parseNumber<double>(beforeLast(*rate, " / second"));
    } else {
      return line.after("ValueRate:").has_value();
    }
    return true;
  }

  Distribution finish() {
    damaged_ = damaged_ || !accumulated_ || !points_;
    const std::string points = points_.value_or("");
    for (const std::string_view point : split(points, ';')) {
      const auto percent = parseNumber<double>(trimmed(beforeLast(point, "%=")));
      const auto value = percent && std::isfinite(*percent) ? figureOf(trimmed(afterLast(point, "%="))) : std::nullopt;
      if (value) metric_.percentiles.push_back({*percent, *value});
      damaged_ = damaged_ || !percent;
    }
    return std::move(metric_);
  }

 private:
  // A page wraps the line between two points, and a terminal anywhere.
  bool addWrappedPoints(std::string_view text) {
    const std::string_view last = trimmed(afterLast(*points_, ";"));
    const auto value = parseValue(afterLast(last, "%="));
    const bool endsWhole =
        last.empty() || (contains(last, "%=") && !last.ends_with('=') && value && value->unit == metric_.unit);
    const std::string_view head = text.substr(0, text.find(';'));
    if (!endsWhole && !text.empty() && !contains(head, " ")) {
      *points_ += text;
      return true;
    }
    const auto start = firstPointIn(text);
    if (!start) return false;
    if (*start > 0 && !parseValue(afterLast(text.substr(0, text.find(';')), "%="))) return false;
    *points_ += ";" + std::string(text.substr(*start));
    return true;
  }

  std::optional<Reported> figureOf(std::string_view spelling) {
    const auto value = parseValue(spelling);
    // A value that was cut has lost its unit.
    if (!value || (hasUnit_ && value->unit != metric_.unit)) {
      damaged_ = true;
      return std::nullopt;
    }
    hasUnit_ = true;
    metric_.unit = value->unit;
    return std::isfinite(value->value) ? std::optional(Reported{value->value, std::string(spelling)}) : std::nullopt;
  }

  Distribution metric_;
  std::optional<std::string> points_;
  bool begun_ = false;
  bool accumulated_ = false;
  bool hasUnit_ = false;
  bool damaged_ = false;
};

// Whether `later` is what a cut leaves of a report that goes on from `earlier`: it lacks the end, and nothing fell.
bool isCutShort(const Snapshot& later, const Snapshot& earlier) {
  const auto before = [](const auto& among, const auto& one) {
    return std::ranges::find(among, one.name, &std::decay_t<decltype(one)>::name);
  };
  const auto metricFell = [&](const Distribution& one) {
    const auto old = before(earlier.distributions, one);
    return old != earlier.distributions.end() && one.totalSamples < old->totalSamples;
  };
  const auto counterFell = [&](const Counter& one) {
    const auto old = before(earlier.counters, one);
    return old != earlier.counters.end() && one.value < old->value;
  };
  return later.size() < earlier.size() && (!later.step || later.step > earlier.step) &&
         std::ranges::none_of(later.distributions, metricFell) && std::ranges::none_of(later.counters, counterFell);
}

class ReportReader {
 public:
  // Reports also come as a notebook or Python's repr() has them, and in Markdown fences.
  void addLine(const Line& line) {
    std::string text(line.text);
    absl::StrReplaceAll({{"\\n", "\n"}, {"```", ""}, {"~~~", ""}}, &text);
    const std::vector<std::string_view> parts = split(text, '\n');
    for (const std::string_view& part : parts) {
      const bool isLast = &part == &parts.back() && line.text.ends_with(part);
      if (part != "\"," && part != "\"" && part != "'")
        addPlainLine({trimmed(part), 0, line.offset, line.whole || !isLast});
    }
  }

  Snapshots finish() && {
    const int64_t damagedBefore = damaged_.count;
    const bool endsInName = (counter_ || (metric_ && !metric_->begun())) && nameIsPlausible_;
    finishMetric();
    const bool cut = damaged_.count > damagedBefore;
    std::erase_if(result_.all, [](const Snapshot& snapshot) { return snapshot.size() == 0; });
    if (result_.all.size() > 1 && (cut || isCutShort(result_.all.back(), result_.all.end()[-2]))) {
      result_.all.pop_back();
      result_.warnings.emplace_back(
          "The last dump is cut short, or holds only a part of the report, and was left out.");
      damaged_.count = damagedBefore;
    } else if (endsInName) {
      result_.warnings.emplace_back("The report is cut short.");
    }
    if (damaged_.count > 0)
      result_.warnings.push_back(damaged_.warning("Some figures are missing or damaged", "metric"));
    if (strays_.count > 0) result_.warnings.push_back(strays_.warning("Skipped figures whose name is missing", "line"));
    return std::move(result_);
  }

 private:
  void addPlainLine(const Line& line) {
    if (line.text.empty() || (metric_ && metric_->add(line, loggerPrefix_.strip(line.text)))) return;
    const auto noteName = [&](std::string_view name) {
      nameIsPlausible_ = !name.empty() && isLetter(name[0]) && !contains(name, " ");
    };
    if (const auto step = line.after("[MetricsData; step=")) {
      finishMetric();
      startSnapshot().step = parseNumber<int64_t>(beforeLast(*step, "]"));
    } else if (const auto name = line.after("Metric: ")) {
      finishMetric();
      metric_.emplace(*name);
      loggerPrefix_ = {line.text, "Metric: "};
      noteName(*name);
      metricOffset_ = line.offset;
    } else if (const auto counter = line.after("Counter: ")) {
      finishMetric();
      counter_ = validUtf8(*counter);
      noteName(*counter);
    } else if (const auto value = line.after("Value:"); value && counter_) {
      addCounter(*value, line);
    } else if (line.after("TotalSamples:") || line.after("Accumulator:") || line.after("Percentiles:")) {
      finishMetric();
      strays_.note(line.offset);
    }
  }

  Snapshot& startSnapshot() {
    metricNames_.clear();
    counterNames_.clear();
    unechoed_.clear();
    echoes_.clear();
    beforeLastCounter_ = 0;
    return result_.all.emplace_back();
  }
  Snapshot& snapshot() { return result_.all.empty() ? startSnapshot() : result_.all.back(); }

  void finishMetric() {
    counter_.reset();
    std::optional<MetricLines> lines = std::exchange(metric_, std::nullopt);
    if (!lines || !lines->begun()) return;  // A log may well say "Metric: accuracy".
    unechoed_.clear();
    Distribution metric = lines->finish();
    if (lines->damaged()) damaged_.note(metricOffset_);
    if (metricNames_.contains(metric.name)) startRepeat(metric.name);
    snapshot().distributions.push_back(std::move(metric));
    metricNames_.insert(snapshot().distributions.back().name);
  }

  // A report that a script prints has no header, so the next one shows by a name that comes again. It begins with the
  // new names that sort before that one.
  void startRepeat(const std::string& repeated) {
    std::vector<Distribution>& before = snapshot().distributions;
    std::vector<Distribution> moved;
    while (beforeLastCounter_ > 0 && before.size() > beforeLastCounter_ && before.back().name < repeated) {
      moved.insert(moved.begin(), std::move(before.back()));
      before.pop_back();
    }
    startSnapshot().distributions = moved;
    for (const Distribution& metric : moved) metricNames_.insert(metric.name);
  }

  void addCounter(std::string_view text, const Line& line) {
    const std::string name = *std::exchange(counter_, std::nullopt);
    const auto value = parseNumber<int64_t>(text);
    if (!value) return damaged_.note(line.offset);
    // A short report lists the counters that were asked for, and then all of aten's, whether asked for or not.
    if (const auto first = unechoed_.find(name); first != unechoed_.end() && first->second == *value) {
      unechoed_.erase(first);
      return echoes_.push_back({name, *value});
    }
    if (counterNames_.contains(name) && !snapshot().distributions.empty()) {
      // In a report with metrics the next would start with those, so this is one name in two of its groups.
      int64_t& sum = std::ranges::find(snapshot().counters, name, &Counter::name)->value;
      sum = saturatingSum(sum, *value);
      return;
    }
    if (counterNames_.contains(name)) startCounterRepeat(name);
    appendCounter({name, *value});
  }

  // Among reports of counters alone, what seemed echoes began the next one, unless `repeated` does.
  void startCounterRepeat(const std::string& repeated) {
    std::vector<Counter> start = std::exchange(echoes_, {});
    const bool begins = repeated == snapshot().counters.front().name ||
                        std::ranges::find(start, repeated, &Counter::name) != start.end();
    startSnapshot();
    if (begins) return;
    for (Counter& counter : start) appendCounter(std::move(counter));
  }

  void appendCounter(Counter counter) {
    beforeLastCounter_ = snapshot().distributions.size();
    counterNames_.insert(counter.name);
    if (counter.name.starts_with("aten::")) unechoed_[counter.name] = counter.value;
    snapshot().counters.push_back(std::move(counter));
  }

  Snapshots result_;
  std::optional<MetricLines> metric_;
  LoggerPrefix loggerPrefix_;
  uint64_t metricOffset_ = 0;
  std::optional<std::string> counter_;
  absl::flat_hash_set<std::string> metricNames_;
  absl::flat_hash_set<std::string> counterNames_;
  absl::flat_hash_map<std::string, int64_t> unechoed_;  // The aten counters that came once since the last metric.
  std::vector<Counter> echoes_;                         // Those that came again.
  size_t beforeLastCounter_ = 0;  // How many of the snapshot's metrics came before its last counter.
  bool nameIsPlausible_ = false;  // Of the latest name; a log may well say "Best Metric: 0.93".
  Tally damaged_;
  Tally strays_;
};

}  // namespace

size_t countTextEntries(std::string_view text) {
  if (!contains(text, "TotalSamples:") && !contains(text, "Value:")) return 0;
  ReportReader reader;
  forEachLine(text, [&](const Line& line) { reader.addLine(line); });
  size_t count = 0;
  for (const Snapshot& snapshot : std::move(reader).finish().all) count += snapshot.size();
  return count;
}

Snapshots readTextReports(Input& input) {
  ReportReader reader;
  forEachLine(input, [&](const Line& line) { reader.addLine(line); });
  return std::move(reader).finish();
}

}  // namespace opscope::xrt
