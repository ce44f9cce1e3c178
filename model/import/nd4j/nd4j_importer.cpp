#include "model/import/nd4j/nd4j_importer.h"

#include <fmt/format.h>

#include "model/base/errors.h"
#include "model/import/nd4j/shapes.h"
#include "model/producers/classes.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::nd4j {
namespace {

using Kind = Measure::Kind;

struct Description {
  const char* name;
  const char* meaning;
};

constexpr std::array<Description, 3> kPrepParts = {{{"Input", "Preparation: collecting the input shapes"},
                                                    {"Shape", "Preparation: inferring the output shapes"},
                                                    {"Array", "Preparation: allocating the outputs"}}};
constexpr std::array<Description, 4> kSizes = {
    {{"Outputs", "ACT: the outputs' bytes in one execution; libnd4j's own executor leaves it at 0"},
     {"Temporaries", "TMP: temporary bytes in one execution; libnd4j's own executor leaves it at 0"},
     {"Objects", "OBJ: the objects' bytes in one execution; libnd4j's own executor leaves it at 0"},
     {"Workspace", "TTL: how much the workspace grew in one execution; not the sum of the other three"}}};

// "dense/MatMul_2:0" was probably made by a MatMul.
std::string likelyTypeOf(std::string_view name) {
  name = afterLast(name, "/");
  for (const std::string_view separator : {":", "_"}) {
    if (contains(name, separator) && parseNumber<int64_t>(afterLast(name, separator)))
      name = beforeLast(name, separator);
  }
  return std::string(name);
}

class GraphAssembler {
 public:
  GraphAssembler(const GraphProfile& graph, ProfileBuilder& builder) : graph_(graph), builder_(builder) {}

  void run() {
    int64_t lost = 0;
    for (const Node& node : graph_.nodes) {
      if (node.totalNs && *node.totalNs <= kMostTicks / graph_.executions) {
        addNode(node);
      } else {
        ++lost;
      }
    }
    addTotals();
    builder_.setExecutions(graph_.executions);
    builder_.setLabel(countOf(std::ssize(graph_.nodes), "node"));
    if (graph_.headless)
      builder_.warn("The report's start is missing: nodes may be lost, and it counts as one execution.");
    if (!graph_.allNodesSeen) builder_.warn("The report is cut short, so nodes may be missing.");
    if (lost > 0) builder_.warn(fmt::format("Left out {} without a usable time.", countOf(lost, "node")));
    if (graph_.badLines.count > 0) builder_.warn(graph_.badLines.warning("Skipped damaged lines", "line"));
  }

 private:
  Op opOf(const Node& node) const {
    // Old ops are listed by family and number, as in TRANSFORM:{15}, which names no type.
    const auto listed = graph_.types.find(node.id);
    const bool guessed = listed == graph_.types.end() || contains(listed->second, "{");
    const std::string likely = likelyTypeOf(node.name);
    const std::string type = guessed ? likely : listed->second;
    Op op{.name = node.name, .category = type, .type = type, .opClass = classifyFirstKnown({type, likely})};
    op.traits.insertIf(guessed, Trait::GuessedClass);
    op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.scope = std::string(beforeLast(node.name, "/")),
                                                          .shape = describeShapes(node.outputs, shapeRecords_),
                                                          .inputShapes = describeShapes(node.inputs, shapeRecords_)});
    return op;
  }

  void addNode(const Node& node) {
    const Ticks total = *node.totalNs * graph_.executions;
    Aggregate runs{builder_.addOp(opOf(node)), graph_.executions, total, total};
    // Each mean was rounded down by itself, and a loop overwrites some, so parts are held to what is left.
    int64_t left = *node.totalNs;
    const auto addPhase = [&](Description phase, Kind kind, int64_t meanNs) {
      meanNs = std::clamp<int64_t>(meanNs, 0, left);
      left -= meanNs;
      runs.readings.emplace_back(builder_.addMeasure({phase.name, Unit::Nanoseconds, kind, phase.meaning}),
                                 static_cast<double>(meanNs * graph_.executions));
      return meanNs;
    };
    int64_t prepLeft = node.prepNs;
    for (size_t part = 0; node.prepPartsNs && part < kPrepParts.size(); ++part) {
      prepLeft -= addPhase(kPrepParts[part], Kind::Preparation, (*node.prepPartsNs)[part]);
    }
    addPhase({"Other prep", "The rest of the preparation, such as checking the arguments"}, Kind::Preparation,
             prepLeft);
    addPhase({"Execution", "The operation itself"}, Kind::Work, node.execNs);
    addPhase({"Executor", "The executor's own time: the node's turn less preparation and execution"}, Kind::Overhead,
             left);
    for (size_t size = kSizes.size(); size-- > 0;) {
      if (!node.memory[size]) continue;
      runs.readings.emplace_back(
          builder_.addMeasure({kSizes[size].name, Unit::Bytes, Kind::Footprint, kSizes[size].meaning}),
          static_cast<double>(*node.memory[size]));
    }
    builder_.addAggregate(std::move(runs));
  }

  void addTotals() {
    const auto add = [&](const std::string& name, Unit unit, std::optional<int64_t> value, bool perExecution = true) {
      if (value) builder_.addTotal({name, unit, static_cast<double>(*value), perExecution});
    };
    add("Execution", Unit::Nanoseconds, graph_.executionNs);
    add("Construction", Unit::Nanoseconds, graph_.constructionNs);
    for (size_t size = kSizes.size(); size-- > 0;) add(kSizes[size].name, Unit::Bytes, graph_.memory[size]);
    for (const auto& [name, ns] : graph_.timersNs) add(name, Unit::Nanoseconds, ns, false);
  }

  const GraphProfile& graph_;
  ProfileBuilder& builder_;
  bool shapeRecords_ = hasShapeRecords(graph_);
};

Confidence sniff(std::string_view prefix) {
  const bool head = contains(prefix, "Graph profile: ") && contains(prefix, " executions");
  const bool nodes = contains(prefix, "Node: <") && contains(prefix, "Time: PREP: ");
  if (head && (nodes || contains(prefix, "Per-node reports:"))) return Confidence::Certain;
  return head || nodes || contains(prefix, "Printing out Graph...") ? Confidence::Maybe : Confidence::No;
}

absl::Status read(Input& input, ImportTarget& target) {
  std::vector<GraphProfile> graphs = readGraphProfiles(input);
  std::erase_if(graphs, [](const GraphProfile& graph) { return graph.nodes.empty() && !graph.executionNs; });
  if (graphs.empty()) {
    return errorWithAdvice(
        "ends before the first figure of an ND4J graph profile",
        "Call printOut() on the result of GraphProfilingHelper::profile, and keep all that it prints.");
  }
  for (const GraphProfile& graph : graphs) GraphAssembler(graph, target.startProfile()).run();
  return absl::OkStatus();
}

}  // namespace

Importer importer() { return {"nd4j", "ND4J graph profile", sniff, read, true}; }

}  // namespace opscope::nd4j
