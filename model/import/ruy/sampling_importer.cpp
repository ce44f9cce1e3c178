#include "model/import/ruy/sampling_importer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "model/base/errors.h"
#include "model/import/tally.h"
#include "model/io/lines.h"
#include "model/producers/classes.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::ruy {
namespace {

constexpr std::string_view kShapeLabel = "matmul shape: ";

const LazyRE2 kProfileLine = {R"(Profile \((\d{1,6}) threads\):$)"};
const LazyRE2 kThreadLine = {R"(Thread ([[:xdigit:]]{1,8}) \((\d{1,9}) samples\)$)"};
const LazyRE2 kNodeLine = {R"(^(.*?)( *)\* (\d{1,3}[.,]\d\d)% (.*)$)", RE2::Latin1};

struct Node {
  std::string label;
  std::optional<size_t> parent;
  size_t column = 0;
  int64_t samples = 0;
  int64_t selfSamples = 0;
  bool hasChildren = false;
  int64_t unexplained = 0;  // What its children and their "[other]" leave of it.
};

struct Tree {
  int64_t declaredThreads = 0;
  std::vector<std::string> threads;
  int64_t samples = 0;
  std::vector<Node> nodes;
  Tally badLines;
};

bool addsUp(const Tree& tree) {
  int64_t atRoots = 0;
  for (const Node& node : tree.nodes) atRoots += node.parent ? 0 : node.samples;
  // Each percentage is rounded to a hundredth.
  const int64_t rounding = std::ssize(tree.nodes) * tree.samples / 10'000;
  const auto isOff = [&](const Node& node) { return node.hasChildren && std::abs(node.unexplained) > rounding; };
  return std::abs(atRoots - tree.samples) <= rounding && std::ranges::none_of(tree.nodes, isOff);
}

class TreeReader {
 public:
  // A logger's prefix either varies in width, or is padded to one, with spaces that are no indentation.
  explicit TreeReader(bool paddedPrefix = false) : paddedPrefix_(paddedPrefix) {}

  void addLine(const Line& line) {
    const std::string text(line.text);
    std::string head;
    std::string spaces;
    std::string percent;
    std::string label;
    int64_t number = 0;
    if (RE2::FullMatch(text, *kNodeLine, &head, &spaces, &percent, &label)) {
      if (!threadSamples_) return orphans.note(line.offset);
      const size_t column = spaces.size() + (head.empty() || paddedPrefix_ ? line.indent + head.size() : 0);
      std::ranges::replace(percent, ',', '.');
      addNode(line, column, parseNumber<double>(percent).value_or(0), validUtf8(label));
    } else if (RE2::PartialMatch(text, *kProfileLine, &number)) {
      trees.push_back({.declaredThreads = number});
      threadSamples_.reset();
    } else if (int64_t samples = 0; RE2::PartialMatch(text, *kThreadLine, RE2::Hex(&number), &samples)) {
      if (trees.empty()) trees.emplace_back();
      trees.back().threads.push_back(fmt::format("thread {}: {}", number, formatCount(samples)));
      trees.back().samples += samples;
      threadSamples_ = samples;
      open_.clear();
    }
  }

  std::vector<Tree> trees;
  Tally orphans;  // Before the first thread's heading.

 private:
  void addNode(const Line& line, size_t column, double percent, std::string label) {
    Tree& tree = trees.back();
    if (percent > 100) return tree.badLines.note(line.offset);
    while (!open_.empty() && tree.nodes[open_.back()].column >= column) open_.pop_back();
    // Percentages are of the thread's samples, so threads can be added up only as samples.
    const int64_t samples = std::llround(percent * static_cast<double>(*threadSamples_) / 100);
    if (!open_.empty()) {
      tree.nodes[open_.back()].hasChildren = true;
      tree.nodes[open_.back()].unexplained -= samples;
      // The parent's self time, which is what its children leave.
      if (label == "[other]") return;
    }
    Node node{std::move(label), std::nullopt, column, samples, samples, false, samples};
    if (!open_.empty()) {
      node.parent = open_.back();
      int64_t& left = tree.nodes[open_.back()].selfSamples;
      left = std::max<int64_t>(left - samples, 0);
    }
    open_.push_back(tree.nodes.size());
    requireAtMost(open_.size(), limits::kNesting, "levels of nesting");
    tree.nodes.push_back(std::move(node));
  }

  bool paddedPrefix_;
  std::optional<int64_t> threadSamples_;
  std::vector<size_t> open_;
};

OpClass classOf(std::string_view label) {
  if (label.starts_with("Kernel")) return OpClass::Matmul;
  if (label.starts_with("Pack")) return OpClass::Copy;
  return label.starts_with(kShapeLabel) || label.starts_with("TrMul") || label == "Mul" ? OpClass::Other
                                                                                        : classifyName(label);
}

std::string categoryOf(std::string_view label) {
  return label.starts_with("Kernel") ? "kernel" : (label.starts_with("Pack") ? "pack" : "other");
}

void assemble(const Tree& tree, ProfileBuilder& builder) {
  constexpr auto kTicksPerSample = static_cast<Ticks>(Clock::kNsPerSample);
  builder.clock().kind = Clock::Kind::Samples;
  builder.setLabel(countOf(tree.samples, "sample"));
  builder.addFact("Samples", fmt::format("{}", fmt::join(tree.threads, "; ")));
  builder.addFact("A sample", "at least 1 ms of one thread; idle threads are not sampled");
  std::vector<std::shared_ptr<const OpOrigin>> origins;
  for (const Node& node : tree.nodes) {
    // The shape is the scope, which sets kernel against pack for each product.
    auto origin = node.parent ? origins[*node.parent] : nullptr;
    if (node.label.starts_with(kShapeLabel)) origin = std::make_shared<OpOrigin>(OpOrigin{.scope = node.label});
    origins.push_back(origin);
    const OpId op = builder.addOp({.name = node.label,
                                   .category = categoryOf(node.label),
                                   .opClass = classOf(node.label),
                                   .sharedOrigin = origin},
                                  node.label);
    builder.addAggregate({.op = op,
                          .count = node.samples,
                          .total = node.samples * kTicksPerSample,
                          .self = node.selfSamples * kTicksPerSample,
                          .parent = node.parent});
  }
  if (tree.badLines.count > 0) builder.warn(tree.badLines.warning("Skipped shares of over 100%", "line"));
  if (std::ssize(tree.threads) < tree.declaredThreads || !addsUp(tree)) {
    builder.warn("The profile is cut short or damaged: its shares do not add up.");
  }
}

Confidence sniff(std::string_view prefix) {
  if (!contains(prefix, "samples)") && !contains(prefix, "threads):")) return Confidence::No;
  TreeReader reader;
  forEachLine(prefix, [&](const Line& line) { reader.addLine(line); });
  if (reader.trees.empty()) return Confidence::No;
  const bool empty = std::ranges::all_of(reader.trees, [](const Tree& tree) { return tree.nodes.empty(); });
  return empty ? Confidence::Maybe : Confidence::Certain;
}

absl::Status read(Input& input, ImportTarget& target) {
  TreeReader reader;
  TreeReader padded(true);
  forEachLine(input, [&](const Line& line) {
    reader.addLine(line);
    padded.addLine(line);
  });
  if (std::ranges::count_if(padded.trees, addsUp) > std::ranges::count_if(reader.trees, addsUp))
    reader = std::move(padded);
  std::erase_if(reader.trees, [](const Tree& tree) { return tree.nodes.empty(); });
  if (reader.trees.empty()) {
    return errorWithAdvice("holds no samples of ruy's profiler",
                           "Keep the ScopeProfile alive while the products run, for a good part of a second.");
  }
  for (const Tree& tree : reader.trees) assemble(tree, target.startProfile());
  if (reader.orphans.count > 0)
    target.builders()[0].warn(reader.orphans.warning("Skipped shares of no known thread", "line"));
  return absl::OkStatus();
}

}  // namespace

Importer samplingImporter() { return {"ruy-profile", "ruy sampling profile", sniff, read, true}; }

}  // namespace opscope::ruy
