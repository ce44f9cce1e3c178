#include "model/analysis/path/what_if.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/analysis/path/caveats.h"
#include "model/base/cancellation.h"
#include "model/base/parallel.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using Target = Change::Target;

// To between 0.2% and 2% of the measured time.
std::string roundedText(double ns, double measuredNs) {
  if (measuredNs <= 0) return formatDuration(ns);
  const double step = std::pow(10, std::floor(std::log10(measuredNs * 0.02)));
  return formatTimeAtStep(std::round(ns / step) * step, step);
}

std::vector<Change> usualChanges(const Profile& profile, const CriticalPath& path, std::optional<int64_t> straggler) {
  constexpr size_t kMostOps = 3;
  std::vector<Change> changes = {{.target = Target::Launch},
                                 withoutInput(profile),
                                 {.target = Target::Class, .opClass = OpClass::Comm},
                                 {.target = Target::Sync, .pattern = "."}};
  // Without a device, the host is everything.
  if (profile.sections.contains(Section::DeviceOps)) changes.insert(changes.begin(), {.target = Target::Host});
  if (straggler) changes.push_back({.target = Target::Rank, .rank = *straggler});
  for (const OpClass opClass : kOpClasses)
    changes.push_back({.target = Target::Class, .opClass = opClass, .factor = Change::kFirstTry});
  const size_t general = changes.size();
  for (const OpOnPath& one : path.mean.ops) {
    if (changes.size() == general + kMostOps) break;
    if (!one.op || !isWork(one.kind) || one.kind == PathKind::Input || one.kind == PathKind::Comm) continue;
    // A change to a launch call is one to all the work that it launches too.
    if (one.kind == PathKind::Runtime) continue;
    const Change change = Change::ofOp(profile.ops[*one.op], Change::kFirstTry);
    if (std::ranges::count(changes, change) == 0) changes.push_back(change);
  }
  return changes;
}

// When the last rank's host leaves the step that ends at `node`. Nothing where steps are not the host's.
std::optional<Ticks> markerTimeOf(const PathGraph& graph, const Column<Ticks>& times, NodeId node) {
  std::optional<Ticks> latest;
  for (const PathGraph::Wait& wait : graph.waitsOf(node)) {
    if (wait.from < graph.start && isHostWork(wait.kind))
      latest = std::max(latest.value_or(-kMostTicks), times[wait.from]);
  }
  return latest;
}

// A device that works off a backlog can beat the host's pace for as long as a capture lasts, but not for good.
std::optional<std::string> caveatOfPace(const PathGraph& graph, const CriticalPath& path, const Column<Ticks>& times,
                                        const Prediction& prediction) {
  double hostNs = 0;
  for (size_t step = 0; step < graph.steps; ++step) {
    if (!path.steps[step].counted) continue;
    const std::optional<Ticks> begin = markerTimeOf(graph, times, graph.endOfStep(step) - 1);
    const std::optional<Ticks> end = markerTimeOf(graph, times, graph.endOfStep(step));
    if (!begin || !end) return std::nullopt;
    hostNs += graph.profile->clock.toNs(*end - *begin) / static_cast<double>(path.countedSteps);
  }
  if (graph.profile->steps.empty() || prediction.gainShare() < 0.01 || hostNs < 1.05 * prediction.predictedNs)
    return std::nullopt;
  return fmt::format(
      "The device is working off a backlog here. The host alone needs about {} a step, so a longer run would be no "
      "faster than that.",
      roundedText(hostNs, prediction.measuredNs));
}

}  // namespace

Column<Ticks> replay(const PathGraph& graph, const Speeds& speeds) {
  Column<Ticks> times(graph.nodes.size());
  for (const PathGraph::Run& run : graph.order) {
    const PathGraph::Wait* wait = graph.waits.begin() + run.firstWait;
    for (NodeId id = run.begin; id < run.end; ++id) {
      stopIfCancelled(id);
      const PathGraph::Node& node = graph.nodes[id];
      const auto waits = [&] { return wait != graph.waits.end() && wait->to == id; };
      Ticks time = waits() ? -kMostTicks : node.time;
      Ticks unexplained = 0;
      if (node.followsPrevious) {
        time = times[id - 1] + speeds.lengthOf(node.time - graph.nodes[id - 1].time, node.owner, node.kind);
      } else if (waits()) {
        unexplained = node.time - graph.nodes[wait->from].time - wait->length;
      }
      for (; waits(); ++wait, unexplained = 0) {
        if (!speeds.removes(*wait))
          time =
              std::max(time, times[wait->from] + speeds.lengthOf(wait->length, wait->owner, wait->kind) + unexplained);
      }
      times[id] = std::min(time, kMostTicks);
    }
  }
  return times;
}

std::string Prediction::predictedText() const { return roundedText(predictedNs, measuredNs); }

std::string Prediction::measuredText() const { return roundedText(measuredNs, measuredNs); }

std::string Prediction::gainText() const {
  const int64_t percent = std::llround(100 * gainShare());
  return percent == 0 ? "none" : fmt::format("{}{}%", percent < 0 ? "−" : "", std::abs(percent));
}

absl::StatusOr<Prediction> predict(const PathGraph& graph, const CriticalPath& path, std::span<const Change> changes) {
  Prediction prediction{.measuredNs = path.mean.kinds.wholeNs()};
  Speeds speeds(graph);
  for (const Change& change : changes) {
    absl::StatusOr<Match> match = speeds.apply(change);
    if (!match.ok()) return match.status();
    prediction.matches.push_back(*std::move(match));
  }
  const Column<Ticks> times = replay(graph, speeds);
  for (size_t step = 0; step < graph.steps; ++step) {
    const NodeId end = graph.endOfStep(step);
    prediction.stepNs.push_back(graph.profile->clock.toNs(times[end] - times[end - 1]));
    if (path.steps[step].counted) prediction.predictedNs += prediction.stepNs.back();
  }
  prediction.predictedNs /= static_cast<double>(path.countedSteps);
  prediction.caveats = caveatsOf(graph, path, prediction.matches);
  if (auto caveat = caveatOfPace(graph, path, times, prediction)) prediction.caveats.push_back(*std::move(caveat));
  return prediction;
}

std::vector<Prediction> suggest(const PathGraph& graph, const CriticalPath& path, std::optional<int64_t> straggler) {
  const std::vector<Change> changes = usualChanges(*graph.profile, path, straggler);
  std::vector<Prediction> predictions(changes.size());
  parallelFor(changes.size(), [&](size_t index) {
    predictions[index] = predict(graph, path, {&changes[index], 1}).value_or(Prediction());
  });
  std::erase_if(predictions, [](const Prediction& one) { return one.matches.empty(); });
  std::ranges::stable_sort(predictions, {}, &Prediction::predictedNs);
  return predictions;
}

RankedGains gainsWorthHaving(std::span<const Prediction> suggestions) {
  RankedGains gains{{suggestions.begin(),
                     std::ranges::find_if(suggestions, [](const Prediction& one) { return one.gainShare() < 0.01; })}};
  std::vector<std::string> caveats;
  for (const Prediction& one : gains.predictions) {
    std::string& mark = gains.marks.emplace_back();
    for (const std::string& caveat : one.caveats) {
      const auto index = static_cast<size_t>(std::ranges::find(caveats, caveat) - caveats.begin());
      mark += fmt::format(" [{}]", index + 1);
      if (index == caveats.size())
        gains.notes.push_back(fmt::format("[{}] {}", index + 1, caveats.emplace_back(caveat)));
    }
  }
  if (const int64_t rest = std::ssize(suggestions) - std::ssize(gains.predictions); rest > 0)
    gains.notes.push_back(fmt::format("{} would gain under 1%.",
                                      countOf(rest, gains.predictions.empty() ? "usual change" : "other change")));
  return gains;
}

Change withoutInput(const Profile& profile) {
  constexpr const char* kUsualName = "DataLoader";
  const auto isUsual = [&](const Op& op) {
    return op.traits.contains(Trait::InputWait) && contains(op.name, kUsualName);
  };
  return std::ranges::any_of(profile.ops, isUsual) ? Change{.target = Target::Op, .pattern = kUsualName}
                                                   : Change{.target = Target::Input};
}

}  // namespace opscope
