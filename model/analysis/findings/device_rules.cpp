#include <fmt/format.h>

#include <algorithm>

#include "model/analysis/findings/rules.h"
#include "model/analysis/idle.h"
#include "model/text/numbers.h"

namespace opscope::rules {
namespace {

double countOfDevices(const Summary& summary) {
  return static_cast<double>(std::max<size_t>(summary.devices.size(), 1));
}

std::string describeHostWait(const Profile& profile, const IdleCauses& causes) {
  const auto culprit = busiestHostOp(profile, causes);
  if (!culprit) return causes.hostNs > 0 ? " No single recorded op explains a tenth of the wait for the host." : "";
  return fmt::format(" Of the wait for the host, {1} was spent in {0}.", quoted(profile.ops[culprit->op].name),
                     formatPercent(culprit->share));
}

const char* adviceFor(const IdleCauses& causes) {
  if (causes.hostNs >= std::max(causes.gapsNs, causes.syncNs)) {
    return "Give the device more work for each launch: a larger batch, compiled or fused ops, or CUDA graphs; and move "
           "host work out of the step.";
  }
  if (causes.syncNs >= causes.gapsNs) {
    return "Remove what makes the host wait, such as .item(), printing tensors and blocking copies, or do it less "
           "often.";
  }
  return "The kernels are short: fuse them, or replay them as a graph.";
}

// The host's waits for the next batch. Without a recorded wait, the pipeline's own ops on the steps' thread are that.
IntervalUnion hostInputWaits(const Profile& profile, const Scope& scope) {
  IntervalUnion waits = timesOfTrait(profile, scope, Trait::InputWait, Side::Host);
  if (!waits.empty() || profile.steps.empty()) return waits;
  return timesOfTrait(profile, {scope.range, {profile.trackOf(profile.steps[0].slice)}}, Trait::Input, Side::Host);
}

TimeRange longestOf(const IntervalUnion& times) { return std::ranges::max(times.ranges(), {}, &TimeRange::length); }

}  // namespace

std::optional<Finding> deviceIdle(const Subject& subject) {
  const DeviceTimes times = sumOf(subject.summary.devices);
  if (times.idleNs <= 0 || times.idleNs < kNotableShare * times.spanNs) return std::nullopt;
  const IdleCauses causes = idleCauses(subject.profile, subject.scope, subject.summary.devices);
  const auto shown = [&](double ns) { return formatDuration(ns / countOfDevices(subject.summary)); };
  return Finding{
      "device-idle",
      fmt::format("The {} idle {} of the time", subject.summary.devices.size() > 1 ? "devices are" : "device is",
                  formatPercent(1 - times.busyShare())),
      fmt::format("Waiting for the host: {}. Gaps between kernels: {}. Synchronisation: {}.{}", shown(causes.hostNs),
                  shown(causes.gapsNs), shown(causes.syncNs), describeHostWait(subject.profile, causes)),
      adviceFor(causes),
      times.idleNs / countOfDevices(subject.summary),
      {.range = causes.longest}};
}

std::optional<Finding> exposedCommunication(const Subject& subject) {
  const Summary& summary = subject.summary;
  const DeviceTimes times = summary.host ? summary.host->times : sumOf(summary.devices);
  if (times.commNs <= 0 || times.exposedCommNs() < kNotableShare * times.spanNs) return std::nullopt;
  Finding finding{"exposed-comm",
                  fmt::format("Communication holds up compute for {} of the time",
                              formatPercent(times.exposedCommNs() / times.spanNs)),
                  fmt::format("{} of it runs beside compute.", formatPercent(times.overlapNs / times.commNs)),
                  "A collective's time includes waiting for the slowest rank, so look for a late rank first; then "
                  "overlap it with compute, or send less.",
                  times.exposedCommNs() / countOfDevices(summary),
                  {.query = "class:comm"}};
  if (summary.collectives.empty()) return finding;
  const CollectiveRow& worst = *std::ranges::max_element(summary.collectives, {}, &CollectiveRow::exposedNs);
  finding.text += fmt::format(" The most exposed is {}{}, as in {}.", idOf(worst.kind),
                              worst.group.empty() ? "" : " in group " + quoted(worst.group),
                              quoted(subject.profile.opOf(worst.longest).label()));
  finding.evidence.slice = worst.longest;
  return finding;
}

std::optional<Finding> inputBound(const Subject& subject) {
  const auto& [profile, scope, summary, breakdown] = subject;
  const IntervalUnion onHost = hostInputWaits(profile, scope);
  IntervalUnion waits = summary.devices.empty() ? onHost : IntervalUnion();
  double costNs = profile.clock.toNs(waits.length());
  // Waiting costs nothing while the device still has work.
  for (const DeviceActivity& device : summary.devices) {
    Scope own = scope;
    own.tracks = tracksIn(profile, scope);
    std::erase_if(own.tracks, [&](TrackId track) { return profile.tracks[track].device != device.device; });
    const IntervalUnion starved =
        onHost.without(device.occupancy.busy).with(timesOfTrait(profile, own, Trait::InputWait, Side::Device));
    costNs += profile.clock.toNs(starved.length()) / countOfDevices(summary);
    waits = waits.with(starved);
  }
  // The steps and the waits between them, without what the capture has before and after.
  TimeRange whole = summary.steps.steps.empty() || waits.empty()
                        ? profile.range()
                        : TimeRange{waits.ranges().front().begin, waits.ranges().back().end};
  for (const StepTimes& one : summary.steps.steps) whole.extend(one.step->range);
  const double wholeNs = profile.clock.toNs(whole.clippedTo(scope.rangeIn(profile)).length());
  if (costNs <= 0 || costNs < kNotableShare * wholeNs) return std::nullopt;
  return Finding{
      "input-bound",
      fmt::format("Waiting for input takes {} of the time", formatPercent(costNs / wholeNs)),
      fmt::format("The next batch was not ready {}, once for {}.", countOf(std::ssize(waits.ranges()), "time"),
                  formatDuration(profile.clock.toNs(longestOf(waits).length()))),
      "Load in parallel and ahead (num_workers and pin_memory; tf.data's num_parallel_calls and prefetch), or cache "
      "what is decoded.",
      costNs,
      {.range = longestOf(waits), .query = "is:input"}};
}

std::optional<Finding> throttle(const Subject& subject) {
  const std::vector<Throttling>& all = subject.summary.throttling;
  if (all.empty()) return std::nullopt;
  const Throttling& worst =
      *std::ranges::max_element(all, {}, [](const Throttling& one) { return one.times.length(); });
  const double ns = subject.profile.clock.toNs(worst.times.length());
  Finding finding{"throttle",
                  fmt::format("{} was throttled for {}", subject.profile.groups[worst.group].name, formatDuration(ns)),
                  fmt::format("{} {}.",
                              worst.flagged ? "Its throttle flag was set, or its clock fell under load,"
                                            : "Its clock fell while it was busy,",
                              countOf(std::ssize(worst.times.ranges()), "time")),
                  "Look at temperature and power in the shaded spans; improve the cooling or raise the power limit, "
                  "and lock the clock for benchmarks.",
                  std::nullopt,
                  {.place = Evidence::Place::Metrics,
                   .range = TimeRange{worst.times.ranges().front().begin, worst.times.ranges().back().end},
                   .query = "clock|temp|power|thrott"}};
  if (worst.meanHz <= 0) return finding;
  finding.text += fmt::format(" The clock's mean was then {}, down from {}.", formatValue(worst.meanHz, Unit::Hertz),
                              formatValue(worst.highestHz, Unit::Hertz));
  finding.costNs = ns * std::max(1 - (worst.meanHz / worst.highestHz), 0.0);
  return finding;
}

}  // namespace opscope::rules
