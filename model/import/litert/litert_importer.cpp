#include "model/import/litert/litert_importer.h"

#include <algorithm>
#include <cmath>

#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/import/litert/report.h"
#include "model/producers/litert.h"
#include "model/text/markup.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope::litert {
namespace {

using Place = Node::Place;

// It has no magic, so it must parse to nodes whose types are words.
bool isMessage(std::string_view prefix) {
  if (prefix.empty() || !contains("\x0A\x12\x1A", prefix.substr(0, 1))) return false;
  const Report report = readMessage(prefix);
  return !report.nodes.empty() && std::ranges::all_of(report.nodes, [](const Node& node) {
    return node.shortestNs && printable(node.type) == node.type;
  });
}

// The share of their time that the nodes which hold those of `inner` keep for themselves.
double ownShareOf(const Report& report, const std::vector<Op>& ops, Place inner, bool (*holds)(const Op&)) {
  double outerNs = 0;
  double innerNs = 0;
  for (size_t index = 0; index < ops.size(); ++index) {
    const Node& node = report.nodes[index];
    if (node.place == inner) innerNs += node.ns;
    if (node.place == Place::Primary && holds(ops[index])) outerNs += node.ns;
  }
  return outerNs > innerNs ? 1 - (innerNs / outerNs) : 0;
}

void warnOfLimits(const Report& report, const std::vector<Op>& ops, ProfileBuilder& builder) {
  const double runs =
      report.runs > 0 ? static_cast<double>(report.runs) : std::ranges::min(report.nodes, {}, &Node::calls).calls;
  bool nested = false;
  bool merged = false;
  for (size_t index = 0; index < ops.size(); ++index) {
    const Node& node = report.nodes[index];
    nested = nested || (node.place == Place::Subgraph && runsSubgraphs(ops[index]));
    merged = merged || (node.place == Place::Primary && isNumberedByDelegate(ops[index]) && node.calls >= 2 * runs);
  }
  if (nested)
    builder.warn(
        "A subgraph has control flow of its own. The report does not say what ran inside that, so it is counted "
        "twice.");
  if (merged)
    builder.warn(
        "XNNPACK numbers its nodes from 0 in each part of the model. A row with several calls in a run may be "
        "different nodes, and its number is not the model's.");
}

void assemble(const Report& report, ProfileBuilder& builder) {
  // So that the sum of all fits too.
  const double most = static_cast<double>(kMostTicks) / static_cast<double>(report.nodes.size());
  const auto whole = [&](double value) { return std::llround(std::min(value, most)); };
  std::vector<Op> ops;
  for (const Node& node : report.nodes)
    describeNode(ops.emplace_back(
        Op{.name = validUtf8(node.name.empty() ? node.type : node.name), .category = validUtf8(node.type)}));
  const double ofLoops = ownShareOf(report, ops, Place::Subgraph, runsSubgraphs);
  const double ofDelegates = ownShareOf(report, ops, Place::Delegate, standsForDelegate);
  for (size_t index = 0; index < ops.size(); ++index) {
    const Node& node = report.nodes[index];
    const Op& op = ops[index];
    const double own =
        node.place != Place::Primary ? 1 : (runsSubgraphs(op) ? ofLoops : (standsForDelegate(op) ? ofDelegates : 1));
    builder.addAggregate({.op = builder.addOp(op, op.category + '\n' + op.name),
                          .count = whole(node.calls),
                          .total = whole(node.ns),
                          .self = whole(node.ns * own),
                          .shortest = node.shortestNs ? std::optional<Ticks>(whole(*node.shortestNs)) : std::nullopt});
  }
  builder.setExecutions(report.runs);
  builder.setLabel(report.model);
  builder.addFact("Model", report.model);
  if (report.inferenceNs) builder.addTotal({"Inference", Unit::Nanoseconds, *report.inferenceNs});
  for (const std::string& warning : report.warnings) builder.warn(warning);
  warnOfLimits(report, ops, builder);
}

absl::Status read(Input& input, ImportTarget& target) {
  if (hasRewrittenTable(input.prefix()))
    return errorWithAdvice("is LiteRT's CSV with other separators or quotes, as a spreadsheet saves it",
                           "Give the file as benchmark_model wrote it.");
  std::vector<Report> reports;
  if (input.prefixOffset() == 0 && isMessage(input.prefix())) {
    const std::optional<std::string> bytes = input.readAll(limits::kRecordBytes);
    if (!bytes) throw LimitExceeded(limits::kRecordBytes, "bytes in one message");
    reports = {readMessage(*bytes)};
  } else {
    reports = readTables(input);
  }
  if (reports.empty() || reports[0].nodes.empty())
    return errorWithAdvice("holds no table of LiteRT's ops in regular runs",
                           "Run benchmark_model with --enable_op_profiling=true, and keep all that it prints.");
  for (const Report& report : reports) assemble(report, target.startProfile());
  return absl::OkStatus();
}

Confidence sniff(std::string_view prefix) {
  const bool isTable =
      contains(prefix, "Run Order") && (hasTable(withoutColourCodes(prefix)) || hasRewrittenTable(prefix));
  return isTable || isMessage(prefix) ? Confidence::Certain : Confidence::No;
}

}  // namespace

Importer importer() { return {"litert", "LiteRT op profile", sniff, read, true}; }

}  // namespace opscope::litert
