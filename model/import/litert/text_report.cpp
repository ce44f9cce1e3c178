#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "model/import/litert/report.h"
#include "model/io/lines.h"
#include "model/text/markup.h"
#include "model/text/strings.h"

namespace opscope::litert {
namespace {

constexpr std::string_view kTitle = "= Run Order =";
constexpr std::string_view kTextHeader = "[node type]";
constexpr std::string_view kCsvHeader = "node type,";

// A type and a name may hold spaces and commas, so a row is found by the numbers around its two shares.
RE2 rowPattern(bool withStart) {
  const std::string number = R"([-+]?(?:[\d.]+(?:e[-+]?\d+)?|nan|inf))";
  const std::string gap = R"((?:,\s*|\s+))";
  const std::string skipped = number + gap;
  const std::string kept = "(" + number + ")";
  return {"(.+?)" + gap + (withStart ? skipped : "") + skipped + kept + gap + kept + "%" + gap + number + "%" + gap +
              skipped + R"((\d{1,15})(?:)" + gap + "(.*))?",
          RE2::Latin1};
}

double amountOr0(std::string_view text) {
  constexpr double kMost = 1e18;  // So that it stays finite in nanoseconds.
  const double value = parseNumber<double>(text).value_or(0);
  return value > 0 && value < kMost ? value : 0;
}

class TableReader {
 public:
  void add(const Line& line) {
    if (contains(line.text, kTitle)) return beginTable();
    if (state_ == State::BeforeHeader && readHeader(line.text)) return;
    if (state_ == State::InRows && line.whole && readRow(prefix_.strip(line.text))) return;
    if (contains(line.text, "=====") && state_ == State::InRows) state_ = State::BeforeTimings;
    if (const auto timings = line.after("Timings (microseconds):"); timings && line.whole) return endTable(*timings);
    readHeading(line);
  }

  std::vector<Report> finish() && {
    endTable({});
    std::erase_if(reports_, [](const Report& report) { return report.nodes.empty(); });
    return std::move(reports_);
  }

 private:
  enum class State : uint8_t { Outside, BeforeHeader, InRows, BeforeTimings };

  struct Row {
    Node node;  // Its calls are those of one run.
    double meanNs;
    double share;
  };

  void readHeading(const Line& line) {
    static const LazyRE2 kInference = {R"(Inference \(avg\): ([\d.e+]+))"};
    if (line.after("Profiling Info for Benchmark Initialization")) initialising_ = true;
    if (line.after("Operator-wise Profiling Info")) initialising_ = false;
    if (line.after("Subgraph (index:") && line.text.ends_with("profile:")) place_ = Node::Place::Subgraph;
    if (line.after("Delegate internal:")) place_ = Node::Place::Delegate;
    if (const auto path = line.after("Graph: [")) next_.model = validUtf8(afterLast(beforeLast(*path, "]"), "/"));
    if (std::string mean;
        contains(line.text, "Inference (avg)") && RE2::PartialMatch(std::string(line.text), *kInference, &mean))
      next_.inferenceNs = amountOr0(mean) * 1e3;
  }

  void beginTable() {
    endTable({});
    state_ = State::BeforeHeader;
  }

  bool readHeader(std::string_view line) {
    isCsv_ = contains(line, kCsvHeader);
    if (!isCsv_ && !contains(line, kTextHeader)) return false;
    prefix_ = LoggerPrefix(line, isCsv_ ? kCsvHeader : kTextHeader);
    hasStart_ = contains(afterLast(line, "node type"), "start");
    state_ = State::InRows;
    return true;
  }

  bool readRow(std::string_view line) {
    static const RE2 kWithStart = rowPattern(true);
    static const RE2 kWithout = rowPattern(false);
    if (isCsv_) line = line.substr(0, line.find_last_not_of(',') + 1);  // A spreadsheet pads its rows.
    Node node{place_};
    std::string mean;
    std::string share;
    if (!RE2::FullMatch(std::string(line), hasStart_ ? kWithStart : kWithout, &node.type, &mean, &share, &node.calls,
                        &node.name))
      return false;
    if (isCsv_) std::ranges::replace(node.name, '\t', ',');
    rows_.push_back({std::move(node), amountOr0(mean) * 1e6, amountOr0(share) / 100});
    return true;
  }

  // A row's mean may be printed as 0, and its calls are rounded down. So its time is its share of the whole.
  void endTable(std::string_view timings) {
    static const LazyRE2 kCount = {R"(count=(\d{1,9})\b)"};
    static const LazyRE2 kMean = {R"(avg=([\d.e+]+))"};
    static const LazyRE2 kLast = {R"(curr=([\d.e+]+))"};
    std::vector<Row> rows = std::exchange(rows_, {});
    const bool wasOpen = std::exchange(state_, State::Outside) != State::Outside;
    const Node::Place place = wasOpen ? std::exchange(place_, Node::Place::Primary) : place_;
    if (rows.empty() || initialising_) return;
    if (place == Node::Place::Primary || reports_.empty()) reports_.push_back(std::exchange(next_, {}));
    Report& report = reports_.back();

    const std::string text(timings);
    int64_t runs = 0;
    std::string mean;
    const bool timed = RE2::PartialMatch(text, *kCount, &runs) &&
                       (RE2::PartialMatch(text, *kMean, &mean) || RE2::PartialMatch(text, *kLast, &mean));
    // A compiled model's summary has the calls and the time of all runs, and counts its nodes instead of those.
    const bool summed = std::ranges::any_of(rows,
                                            [](const Row& row) {
                                              return row.node.name.starts_with("[Builtin]:") ||
                                                     row.node.name.starts_with("[Delegate]:");
                                            }) ||
                        (runs > 1 && !contains(text, "avg=") && !contains(text, "all same"));
    if (!timed) runs = std::max<int64_t>(report.runs, 1);
    if (summed) runs = 1;
    if (place == Node::Place::Primary && !summed) report.runs = runs;

    double shares = 0;
    for (auto& [node, meanNs, share] : rows) {
      node.calls *= static_cast<double>(runs);
      node.ns = timed ? share * static_cast<double>(runs) * amountOr0(mean) * 1e3 : meanNs * std::max(node.calls, 1.0);
      if (node.calls == 0) node.calls = meanNs > 0 ? std::max(std::round(node.ns / meanNs), 1.0) : 1;
      shares += share;
      report.nodes.push_back(std::move(node));
    }
    if (!timed)
      report.warnings.emplace_back(
          "The report is cut short before its timings, so its times are rounded means, and nodes may be missing.");
    if (timed && shares > 0 && std::abs(shares - 1) > 0.001 + (1e-5 * static_cast<double>(rows.size())))
      report.warnings.emplace_back("Rows of the report are missing or damaged: its shares do not add up.");
  }

  std::vector<Report> reports_;
  Report next_;  // What the log has said of the report to come.
  std::vector<Row> rows_;
  State state_ = State::Outside;
  Node::Place place_ = Node::Place::Primary;
  LoggerPrefix prefix_;
  bool initialising_ = false;
  bool isCsv_ = false;
  bool hasStart_ = false;
};

}  // namespace

bool hasTable(std::string_view text) {
  const size_t title = text.find(kTitle);
  return title != std::string_view::npos &&
         (contains(text.substr(title), kTextHeader) || contains(text.substr(title), kCsvHeader));
}

bool hasRewrittenTable(std::string_view text) {
  return contains(text, kTitle) &&
         (contains(text, "node type;") || contains(text, "node type\t") || contains(text, "node type\""));
}

std::vector<Report> readTables(Input& input) {
  TableReader reader;
  forEachLine(input, [&](const Line& line) { reader.add(line); });
  return std::move(reader).finish();
}

}  // namespace opscope::litert
