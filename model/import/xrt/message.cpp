#include "model/import/xrt/message.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "model/base/saturating.h"
#include "model/io/lines.h"
#include "model/text/markup.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "proto/xrt.pb.h"

namespace opscope::xrt {
namespace {

namespace protobuf = google::protobuf;

// Without one of these the parser prints its errors.
class FirstError final : public protobuf::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int line, int /*column*/, absl::string_view /*message*/) override {
#else
  void AddError(int line, int /*column*/, const std::string& /*message*/) override {
#endif
    if (!lineNumber) lineNumber = line + 1;
  }

  std::optional<int> lineNumber;
};

Distribution distributionOf(const wire::MetricValues& metric) {
  const wire::Percentiles& figures = metric.percentiles_value();
  const bool isTime = metric.unit_of_measure() == wire::MetricValues::TIME;
  const auto scaled = [&](double value) {
    value *= isTime ? 1e6 : 1;
    return std::isfinite(value) ? std::optional(Reported{value}) : std::nullopt;
  };
  const auto counted = [](uint64_t count) { return static_cast<int64_t>(std::min<uint64_t>(count, INT64_MAX)); };
  Distribution distribution{.name = validUtf8(metric.name()),
                            .totalSamples = counted(figures.total_samples()),
                            .latestSamples = counted(figures.num_samples()),
                            .accumulator = scaled(figures.accumulator()),
                            .mean = scaled(figures.mean()),
                            .deviation = scaled(figures.stddev()),
                            .min = scaled(figures.min_value()),
                            .max = scaled(figures.max_value())};
  if (isTime) distribution.unit = Unit::Nanoseconds;
  if (metric.unit_of_measure() == wire::MetricValues::BYTES) distribution.unit = Unit::Bytes;
  if (figures.end_nstime() > figures.start_nstime()) {
    distribution.samplesPerSecond = 1e9 * static_cast<double>(figures.num_samples()) /
                                    static_cast<double>(figures.end_nstime() - figures.start_nstime());
  }
  for (const wire::Percentiles::Point& point : figures.points()) {
    const auto value = scaled(point.value());
    if (value && std::isfinite(point.percentile())) distribution.percentiles.push_back({point.percentile(), *value});
  }
  return distribution;
}

Snapshots snapshotOf(const wire::MetricsReport& report) {
  Snapshot snapshot;
  absl::flat_hash_map<std::string, size_t> counters;
  for (const wire::MetricValues& metric : report.metrics()) {
    if (metric.has_percentiles_value()) snapshot.distributions.push_back(distributionOf(metric));
    if (metric.values_oneof_case() != wire::MetricValues::kInt64Value) continue;
    // A labelled metric comes once for each label, without the label.
    const auto [entry, isNew] = counters.try_emplace(metric.name(), snapshot.counters.size());
    if (isNew) snapshot.counters.push_back({validUtf8(metric.name())});
    int64_t& sum = snapshot.counters[entry->second].value;
    sum = saturatingSum(sum, metric.int64_value());
  }
  return {{std::move(snapshot)}, {}};
}

// Returns the offset at which it stopped.
size_t readEntries(std::string_view content, int most, wire::MetricsReport& report) {
  constexpr uint32_t kEntryTag = 0x0A;
  protobuf::io::CodedInputStream stream(reinterpret_cast<const uint8_t*>(content.data()),
                                        static_cast<int>(content.size()));
  size_t offset = 0;
  int size = 0;
  std::string bytes;
  wire::MetricValues entry;
  while (report.metrics_size() < most && stream.ReadTag() == kEntryTag && stream.ReadVarintSizeAsInt(&size) &&
         std::cmp_less(size, content.size()) && stream.ReadString(&bytes, size) && entry.ParseFromString(bytes)) {
    *report.add_metrics() = entry;
    offset = static_cast<size_t>(stream.CurrentPosition());
  }
  return offset;
}

int bracesOpenedIn(std::string_view line) {
  int open = 0;
  bool quoted = false;
  for (size_t at = 0; at < line.size(); at += line[at] == '\\' ? 2 : 1) {
    quoted = quoted != (line[at] == '"');
    if (!quoted && (line[at] == '{' || line[at] == '}')) open += line[at] == '{' ? 1 : -1;
  }
  return open;
}

// The message's own lines: from its first entry to the end of its last, without a logger's prefix.
std::string messageIn(std::string_view text) {
  static const RE2 kEntry(R"(^(?:[^#].*?[^a-z_"])??(metrics:?\s*\{)\s*(?:name:|$))", RE2::Latin1);
  constexpr std::string_view kEntryName = "metrics";
  std::optional<LoggerPrefix> prefix;
  std::string message;
  int64_t depth = 0;
  forEachLine(text, [&](const Line& line) {
    if (std::string opening; !prefix && RE2::PartialMatch(std::string(line.text), kEntry, &opening))
      prefix.emplace(line.text, opening);
    if (!prefix) return;
    const std::string_view bare = prefix->strip(line.text);
    // Between entries may lie anything, except the start of one that was cut.
    if (depth != 0 || kEntryName.starts_with(bare) || RE2::PartialMatch(std::string(bare), kEntry)) {
      message += bare;
      depth += bracesOpenedIn(bare);
    }
    message += '\n';
  });
  return message;
}

}  // namespace

bool startsBinaryMessage(std::string_view prefix) {
  // It has no magic number, so its first entry must be a plain name with nothing but known fields.
  wire::MetricsReport report;
  if (readEntries(prefix, 1, report) == 0) return false;
  wire::MetricValues known = report.metrics(0);
  known.DiscardUnknownFields();
  const std::string& name = known.name();
  return known.ByteSizeLong() == report.metrics(0).ByteSizeLong() && !name.empty() &&
         std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; }) &&
         (name[0] == '/' || known.values_oneof_case() != wire::MetricValues::VALUES_ONEOF_NOT_SET);
}

bool startsTextMessage(std::string_view prefix) {
  if (!contains(prefix, "metrics")) return false;
  static const RE2 kStart(R"(^metrics:?\s*\{\s*name:)", RE2::Latin1);
  return RE2::PartialMatch(messageIn(prefix), kStart);
}

Snapshots readBinaryMessage(std::string_view content) {
  wire::MetricsReport report;
  const size_t end = readEntries(content, INT_MAX, report);
  Snapshots snapshots = snapshotOf(report);
  if (end < content.size()) {
    snapshots.warnings.push_back(fmt::format("The report is cut short or damaged at byte {}; what follows is lost.",
                                             formatCount(static_cast<int64_t>(end))));
  }
  return snapshots;
}

Snapshots readTextMessage(std::string_view content) {
  const std::string text = messageIn(content);
  FirstError error;
  protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.AllowUnknownField(true);
  parser.SetRecursionLimit(16);
  wire::MetricsReport report;
  const bool sound = parser.ParseFromString(text, &report);
  // The unit comes last, so without it the entry at the damage would be misread.
  const int size = report.metrics_size();
  if (!sound && size > 0 && report.metrics(size - 1).unit_of_measure() == wire::MetricValues::INVALID) {
    report.mutable_metrics()->RemoveLast();
  }
  Snapshots snapshots = snapshotOf(report);
  if (!sound) {
    snapshots.warnings.push_back(fmt::format("The report is cut short or damaged at its line {}; what follows is lost.",
                                             error.lineNumber.value_or(1)));
  }
  return snapshots;
}

}  // namespace opscope::xrt
