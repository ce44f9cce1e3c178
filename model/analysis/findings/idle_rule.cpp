#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "model/analysis/device/host_culprit.h"
#include "model/analysis/findings/rules.h"
#include "model/base/parallel.h"
#include "model/producers/calls.h"
#include "model/producers/profilers.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"

namespace opscope::rules {
namespace {

// An op that has this much of the wait for the host is the thing to mend.
constexpr double kMainShare = 0.5;

std::string causesText(const IdleCauses& causes, double devices) {
  std::vector<std::pair<double, const char*>> parts = {
      {causes.hostNs, "Waiting for the host"},
      {causes.gapNs, "Gaps between kernels"},
      {causes.syncNs, "Synchronisation"},
      {causes.unknownNs - causes.blindNs, "Unknown, as the next work's launch is not recorded"}};
  std::ranges::stable_sort(parts, std::greater(), [](const auto& part) { return part.first; });
  std::vector<std::string> sentences;
  for (const auto& [ns, cause] : parts) {
    if (ns >= 1) sentences.push_back(fmt::format("{}: {}.", cause, formatDuration(ns / devices)));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

std::string culpritText(const Profile& profile, const IdleCauses& causes, std::optional<HostCulprit> culprit) {
  if (causes.inputNs > kMainShare * causes.hostNs)
    return fmt::format(" Of the wait for the host, {} was its own wait for the next batch.",
                       formatPercent(causes.inputNs / causes.hostNs));
  constexpr double kLeastShareOfIdle = 0.2;
  const double unexplainedNs = causes.hostNs + causes.unknownNs - causes.blindNs;
  if (unexplainedNs < kLeastShareOfIdle * (unexplainedNs + causes.gapNs + causes.syncNs)) return "";
  const bool known = causes.hostNs >= causes.unknownNs - causes.blindNs;
  if (!culprit)
    return known && causes.hostNs > 0 ? " No single recorded op explains a tenth of the wait for the host." : "";
  const Op& op = profile.ops[culprit->op];
  return fmt::format(" Of {}, {} was spent in {}{}, on {}.",
                     known ? "the wait for the host" : "the host's time meanwhile", formatPercent(culprit->share),
                     quotedName(op.name), op.kind == OpKind::Annotation ? " outside any op" : "",
                     quotedName(profile.tracks[culprit->thread].name));
}

std::string fewerLaunchesAdvice(DeviceKind kind) {
  switch (kind) {
    case DeviceKind::Cuda:
      return "a larger batch, compiled or fused ops, or CUDA graphs";
    case DeviceKind::Rocm:
      return "a larger batch, compiled or fused ops, or HIP graphs";
    case DeviceKind::Tpu:
      return "a larger batch, or more of the step in one compiled program";
    default:
      return "a larger batch, or compiled or fused ops";
  }
}

std::optional<std::string> culpritAdvice(const Profile& profile, const Op& op, bool stalls) {
  switch (hostDelayOf(op)) {
    case HostDelay::Waits:
      return fmt::format("The host itself only waits in {}: find what it waits for.", quotedName(op.name));
    case HostDelay::ManagesMemory:
      return "Allocating and freeing holds the host up: reuse buffers, keep shapes steady, and do not empty the "
             "allocator's cache in the loop. A first call also sets the device up, so warm up before the capture.";
    case HostDelay::Compiles:
      return "The host is compiling or loading kernels: warm up before the capture, and keep shapes steady if it "
             "recurs.";
    case HostDelay::CollectsGarbage:
      return "Python's garbage collector holds the host up: turn it off in the loop, and collect between steps.";
    case HostDelay::Unknown:
      break;
  }
  if (callRoleOf(op) == CallRole::GraphLaunch)
    return "Launching the graph takes longer than the work before it: launch the next one earlier, or fuse its "
           "kernels.";
  if (!stalls) return std::nullopt;
  if (callRoleOf(op) == CallRole::KernelLaunch)
    return "A launch takes this long when it first loads its kernel: warm up before the capture, and keep shapes "
           "steady if it recurs.";
  if (op.kind == OpKind::Annotation)
    return fmt::format("Find what the host does in {}{}, and make it faster, rarer or concurrent.", quotedName(op.name),
                       isFromGpuVendor(profile) ? "" : " (with_stack=True records it)");
  return fmt::format("Make {} faster, do it less often, or run it on another thread.", quotedName(op.name));
}

std::string hostAdvice(const Profile& profile, const IdleCauses& causes, std::optional<HostCulprit> culprit,
                       DeviceKind kind) {
  if (causes.inputNs > kMainShare * causes.hostNs)
    return "The device waits for its next batch: load in parallel and ahead.";
  const bool stalls = causes.stalledNs > kMainShare * causes.hostNs;
  if (culprit && culprit->share >= kMainShare) {
    if (auto advice = culpritAdvice(profile, profile.ops[culprit->op], stalls)) return *std::move(advice);
  }
  if (stalls)
    return "The host pauses for over a millisecond at a time, which no launch explains: look at what it does in the "
           "longest gap, and move that out of the step.";
  return fmt::format(
      "The host launches work more slowly than the device runs it. Give the device more for each launch: {}.",
      fewerLaunchesAdvice(kind));
}

std::string adviceFor(const Profile& profile, const IdleCauses& causes, std::optional<HostCulprit> culprit,
                      DeviceKind kind) {
  const double most = std::max({causes.hostNs, causes.gapNs, causes.syncNs, causes.unknownNs - causes.blindNs});
  if (most == causes.hostNs) return hostAdvice(profile, causes, culprit, kind);
  if (most == causes.gapNs) {
    const bool replays =
        std::ranges::any_of(profile.ops, [](const Op& op) { return callRoleOf(op) == CallRole::GraphLaunch; });
    const bool hasGraphs = kind == DeviceKind::Cuda || kind == DeviceKind::Rocm;
    return fmt::format("The kernels are short: fuse them{}.",
                       hasGraphs && !replays ? ", or replay them as a graph" : "");
  }
  if (most != causes.syncNs)
    return "The file does not tell whether the next work was launched late, or waited for something else: look at the "
           "host in the longest gap.";
  if (causes.dependentNs > kMainShare * causes.syncNs)
    return "The work was launched in time, and waited for another stream or an event: look at what it depends on.";
  const bool fromXla = std::ranges::any_of(profile.ops, [](const Op& op) { return !op.origin().program.empty(); });
  return fmt::format("Remove what makes the host wait, such as {}, or do it less often.",
                     fromXla || kind == DeviceKind::Tpu ? "block_until_ready and reading results back"
                                                        : ".item(), printing tensors and blocking copies");
}

std::optional<double> idlePerStepOf(const Subject& subject) {
  const std::vector<DutySpan>& duties = subject.judged.duties();
  std::optional<double> mean;
  for (const DutySpan& duty : duties) {
    const auto ns = subject.judged.nsPerStep(IntervalUnion({duty.span}).without(duty.device->occupancy.busy));
    if (ns) mean = mean.value_or(0) + (*ns / static_cast<double>(duties.size()));
  }
  return mean;
}

}  // namespace

std::optional<Finding> deviceIdle(const Subject& subject) {
  const Profile& profile = subject.profile;
  const std::vector<DutySpan>& duties = subject.judged.duties();
  const auto devices = static_cast<double>(duties.size());
  double idleNs = 0;
  double spanNs = 0;
  for (const DutySpan& duty : duties) {
    const Occupancy& occupancy = duty.device->occupancy;
    const IntervalUnion blind = profile.blindSpots.intersection(IntervalUnion({duty.span}));
    idleNs += idleNsOf(duty, profile.clock) - profile.clock.toNs(blind.length() - blind.overlapWith(occupancy.busy));
    spanNs += (duty.span == occupancy.span ? duty.device->times.spanNs : profile.clock.toNs(duty.span.length())) -
              profile.clock.toNs(blind.length());
  }
  if (idleNs <= 0 || idleNs < kNotableShare * spanNs) return std::nullopt;
  const IdleCauses causes = subject.idle.causesIn(duties);
  std::optional<HostCulprit> culprit;
  std::optional<double> perStepNs;
  inParallel({[&] { culprit = hostCulpritOf(profile, causes); }, [&] { perStepNs = idlePerStepOf(subject); }});
  Finding finding{.id = "device-idle",
                  .title = fmt::format("The {} idle {} of the time{}", devices > 1 ? "devices are" : "device is",
                                       formatPercent(idleNs / spanNs), subject.judged.qualifier()),
                  .text = causesText(causes, devices) + culpritText(profile, causes, culprit),
                  .advice = adviceFor(profile, causes, culprit, profile.devices[duties[0].device->device].kind),
                  .costNs = idleNs / devices,
                  .evidence = {.range = causes.longest},
                  .count = std::llround(static_cast<double>(causes.gaps) / devices)};
  finding.costPerStepNs = perStepNs;
  if (finding.costPerStepNs && profile.steps.size() > 1)
    finding.text.insert(0, fmt::format("That is {} in all. ", formatDuration(*finding.costNs)));
  return finding;
}

}  // namespace opscope::rules
