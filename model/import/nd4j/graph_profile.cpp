#include "model/import/nd4j/graph_profile.h"

#include <re2/re2.h>

#include "model/base/limits.h"
#include "model/io/lines.h"
#include "model/text/markup.h"
#include "model/text/strings.h"

namespace opscope::nd4j {
namespace {

// None is tied to the start of a line, where a logger may have put its prefix.
const LazyRE2 kHead = {R"(Graph profile: (\d+) executions$)"};
const LazyRE2 kNode = {R"(Node: <(-?\d+):(.*)>$)", RE2::Latin1};
const LazyRE2 kMemory = {R"(ACT: (-?\d+); TMP: (-?\d+); OBJ: (-?\d+);(?: TTL: (-?\d+);)?$)"};
const LazyRE2 kTime = {R"(Time: PREP: (\d+) ns; EXEC: (\d+) ns; TTL: (\d+) ns;$)"};
const LazyRE2 kPrepParts = {R"(PREP: INPUT: (\d+) ns; SHAPE: (\d+) ns; ARRAY: (\d+) ns;$)"};
const LazyRE2 kTimer = {R"(^(.*): (-?\d+) ns;$)", RE2::Latin1};
const LazyRE2 kTop = {R"(Top \d+ reports by EXEC:$)"};
const LazyRE2 kListed = {R"((?:^|[^\d.])(-?\d+)\. ([^;]+); Inputs: )"};

std::optional<Memory> memoryIn(const std::string& line) {
  std::array<std::string, 4> sizes;
  if (!RE2::PartialMatch(line, *kMemory, sizes.data(), &sizes[1], &sizes[2], &sizes[3])) return std::nullopt;
  Memory memory;
  std::ranges::transform(sizes, memory.begin(), parseNumber<int64_t>);
  return memory;
}

std::vector<NumberList> listsIn(std::string_view text) {
  std::vector<NumberList> lists;
  for (const std::string_view part : split(text.substr(0, text.rfind(']') + 1), ']')) {
    NumberList& list = lists.emplace_back();
    for (const std::string_view number : split(afterLast(part, "["), ',')) {
      list.push_back(parseNumber<int64_t>(trimmed(number)).value_or(-1));
    }
  }
  return lists;
}

class Reader {
 public:
  void addLine(const Line& line) {
    const std::string text(line.text);
    int64_t number = 0;
    std::string name;
    // Names are not escaped, so a node's line can look like any other.
    if (RE2::PartialMatch(text, *kNode, &number, &name)) {
      if (part_ == Part::Outside || part_ == Part::Listing || part_ == Part::Timers) start(1).headless = true;
      if (part_ == Part::Head) part_ = Part::Nodes;
      if (part_ == Part::Nodes) graphs.back().nodes.push_back({number, validUtf8(name)});
    } else if (RE2::PartialMatch(text, *kHead, &number)) {
      start(std::max<int64_t>(number, 1));
    } else if (text.ends_with("Printing out Graph...")) {
      part_ = Part::Listing;
      types_.clear();
    } else if (part_ == Part::Listing) {
      if (RE2::PartialMatch(text, *kListed, &number, &name)) types_[number] = validUtf8(name);
    } else if (part_ != Part::Outside) {
      addReportLine(line, text);
    }
  }

  std::vector<GraphProfile> graphs;

 private:
  // The Top section repeats the most costly nodes.
  enum class Part : uint8_t { Outside, Listing, Head, Nodes, Top, Timers };

  GraphProfile& start(int64_t executions) {
    requireAtMost(static_cast<size_t>(executions), limits::kExecutions, "executions");
    part_ = Part::Head;
    return graphs.emplace_back(GraphProfile{.executions = executions, .types = std::exchange(types_, {})});
  }

  void addReportLine(const Line& line, const std::string& text) {
    GraphProfile& graph = graphs.back();
    const bool startsTimers = text.ends_with("Special timers:");
    if (startsTimers || RE2::PartialMatch(text, *kTop)) {
      part_ = startsTimers ? Part::Timers : Part::Top;
      graph.allNodesSeen = true;
      if (startsTimers) loggerPrefix_ = {line.text, "Special timers:"};
    } else if (part_ == Part::Head) {
      addHeadLine(line, text, graph);
    } else if (part_ == Part::Nodes) {
      if (!addNodeLine(line, text, graph.nodes.back())) graph.badLines.note(line.offset);
    } else if (part_ == Part::Timers && !loggerPrefix_.strip(text).empty()) {
      std::pair<std::string, int64_t> timer;
      if (RE2::FullMatch(std::string(loggerPrefix_.strip(text)), *kTimer, &timer.first, &timer.second)) {
        graph.timersNs.emplace_back(validUtf8(timer.first), timer.second);
      } else {
        part_ = Part::Outside;
      }
    }
  }

  static void addHeadLine(const Line& line, const std::string& text, GraphProfile& graph) {
    const auto timeAfter = [&](std::string_view key) {
      return parseNumber<int64_t>(beforeLast(line.after(key).value_or(""), " ns;"));
    };
    if (line.after("Time: PREP:")) graph.badLines.note(line.offset);
    if (const auto memory = memoryIn(text); memory && !graph.memory[0]) graph.memory = *memory;
    if (const auto ns = timeAfter("Construction time:")) graph.constructionNs = ns;
    if (const auto ns = timeAfter("Execution time:")) graph.executionNs = ns;
  }

  // False if it starts like a line of a node and is none.
  static bool addNodeLine(const Line& line, const std::string& text, Node& node) {
    int64_t totalNs = 0;
    std::array<int64_t, 3> parts{};
    // The lines of a node whose first line was lost must not pass for those of the one before.
    if (line.after("Time: PREP:")) {
      if (node.totalNs || !RE2::PartialMatch(text, *kTime, &node.prepNs, &node.execNs, &totalNs)) return false;
      node.totalNs = totalNs;
    } else if (line.after("Memory: ACT:")) {
      const auto memory = memoryIn(text);
      if (!memory || node.totalNs) return false;
      node.memory = *memory;
    } else if (line.after("PREP: INPUT:")) {
      if (node.prepPartsNs || !RE2::PartialMatch(text, *kPrepParts, parts.data(), &parts[1], &parts[2])) return false;
      node.prepPartsNs = parts;
    } else if (const auto inputs = line.after("Inputs:"); inputs && node.inputs.empty()) {
      node.inputs = listsIn(*inputs);
    } else if (const auto outputs = line.after("Outputs:"); outputs && node.outputs.empty()) {
      node.outputs = listsIn(*outputs);
    }
    return true;
  }

  Part part_ = Part::Outside;
  std::map<int64_t, std::string> types_;
  LoggerPrefix loggerPrefix_;
};

}  // namespace

std::vector<GraphProfile> readGraphProfiles(Input& input) {
  Reader reader;
  forEachLine(input, [&](const Line& line) { reader.addLine(line); });
  return std::move(reader.graphs);
}

}  // namespace opscope::nd4j
