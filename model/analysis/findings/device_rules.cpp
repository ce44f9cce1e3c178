#include <fmt/format.h>

#include <algorithm>

#include "model/analysis/device/idle.h"
#include "model/analysis/findings/rules.h"
#include "model/text/numbers.h"

namespace opscope::rules {
namespace {

double countOfDevices(const Summary& summary) {
  return static_cast<double>(std::max<size_t>(summary.devices.size(), 1));
}

// Where the warm-up ends, if the scope goes on after it.
std::optional<Ticks> warmUpEndOf(const StepReport& report) {
  const auto steady = std::ranges::find(report.steps, StepTimes::Kind::Steady, &StepTimes::kind);
  if (steady == report.steps.begin() || steady == report.steps.end()) return std::nullopt;
  return steady->step->range.begin;
}

// Without the warm-up, and without devices that only copied. Time before a device's first work counts only in a capture
// of one step: in a longer one, the device may still have been running what was launched before the capture began.
std::vector<DutySpan> dutySpansOf(const Subject& subject) {
  const auto works = [](const DeviceActivity& one) { return one.times.computeNs + one.times.commNs > 0; };
  const bool anyWorks = std::ranges::any_of(subject.summary.devices, works);
  std::vector<DutySpan> duties;
  for (const DeviceActivity& device : subject.summary.devices) {
    TimeRange span = device.occupancy.span;
    if (!span.valid() || (anyWorks && !works(device))) continue;
    if (subject.profile.steps.size() == 1 && !subject.scope.range && !subject.profile.launches.empty())
      span.extend(subject.profile.steps[0].range);
    if (const auto end = warmUpEndOf(subject.summary.steps); end && *end < span.end)
      span.begin = std::max(span.begin, *end);
    duties.push_back({&device, span});
  }
  return duties;
}

std::string describeHostWait(const Profile& profile, const IdleCauses& causes, std::optional<HostCulprit> culprit) {
  if (!culprit) return causes.hostNs > 0 ? " No single recorded op explains a tenth of the wait for the host." : "";
  return fmt::format(" Of the wait for the host, {1} was spent in {0}.", quoted(profile.ops[culprit->op].name),
                     formatPercent(culprit->share));
}

std::string adviceForHostWait(const Profile& profile, const IdleCauses& causes, std::optional<HostCulprit> culprit) {
  constexpr double kLongWaitNs = 1e6;  // No launch takes that long.
  if (culprit && culprit->share >= 0.5) {
    const Op& op = profile.ops[culprit->op];
    if (op.traits.contains(Trait::Input)) return "The device waits for its next batch: load in parallel and ahead.";
    if (profile.clock.toNs(causes.longest.length()) >= kLongWaitNs && op.opClass == OpClass::Other)
      return fmt::format("Make {} faster, do it less often, or run it on another thread.", quoted(op.name));
  }
  return "Give the device more work for each launch: a larger batch, compiled or fused ops, or CUDA graphs; and move "
         "host work out of the step.";
}

const char* adviceForQueuedWork(const IdleCauses& causes) {
  if (causes.syncNs < causes.gapsNs) return "The kernels are short: fuse them, or replay them as a graph.";
  if (causes.dependentNs * 2 > causes.syncNs)
    return "The work was launched in time, and waited for another stream or an event: look at what it depends on.";
  return "Remove what makes the host wait, such as .item(), printing tensors and blocking copies, or do it less often.";
}

// The host's waits for the next batch. Without a recorded wait, the pipeline's own ops on the steps' thread are that.
IntervalUnion hostInputWaits(const Profile& profile, const Scope& scope) {
  IntervalUnion waits = timesOfTrait(profile, scope, Trait::InputWait, Side::Host);
  if (profile.steps.empty()) return waits;
  const Scope stepThread{scope.range, {profile.trackOf(profile.steps[0].slice)}};
  if (waits.empty()) return timesOfTrait(profile, stepThread, Trait::Input, Side::Host);
  // A thread that fetches ahead holds up nothing while the steps' own computes.
  return waits.without(hostActivity(profile, stepThread).occupancy.compute)
      .with(timesOfTrait(profile, stepThread, Trait::InputWait, Side::Host));
}

TimeRange longestOf(const IntervalUnion& times) { return std::ranges::max(times.ranges(), {}, &TimeRange::length); }

}  // namespace

std::optional<Finding> deviceIdle(const Subject& subject) {
  const Profile& profile = subject.profile;
  const std::vector<DutySpan> duties = dutySpansOf(subject);
  double idleNs = 0;
  double spanNs = 0;
  for (const DutySpan& duty : duties) {
    idleNs += idleNsOf(duty, profile.clock);
    spanNs +=
        duty.span == duty.device->occupancy.span ? duty.device->times.spanNs : profile.clock.toNs(duty.span.length());
  }
  if (idleNs <= 0 || idleNs < kNotableShare * spanNs) return std::nullopt;
  const IdleCauses causes = idleCauses(profile, subject.scope, duties);
  const auto culprit = busiestHostOp(profile, causes);
  const auto count = static_cast<double>(duties.size());
  return Finding{
      "device-idle",
      fmt::format("The {} idle {} of the time{}", count > 1 ? "devices are" : "device is",
                  formatPercent(idleNs / spanNs), warmUpEndOf(subject.summary.steps) ? " after warm-up" : ""),
      fmt::format("Waiting for the host: {}. Gaps between kernels: {}. Synchronisation: {}.{}",
                  formatDuration(causes.hostNs / count), formatDuration(causes.gapsNs / count),
                  formatDuration(causes.syncNs / count), describeHostWait(profile, causes, culprit)),
      causes.hostNs >= std::max(causes.gapsNs, causes.syncNs) ? adviceForHostWait(profile, causes, culprit)
                                                              : adviceForQueuedWork(causes),
      idleNs / count,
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
  TimeRange judged = scope.rangeIn(profile);
  judged.begin = warmUpEndOf(summary.steps).value_or(judged.begin);
  const IntervalUnion onHost = hostInputWaits(profile, scope).intersection(IntervalUnion({judged}));
  IntervalUnion waits = summary.devices.empty() ? onHost : IntervalUnion();
  double costNs = profile.clock.toNs(waits.length());
  double doubtfulNs = 0;  // Before a device's first work, it may have been running what the capture lacks.
  // Waiting costs nothing while the device still has work.
  for (const DeviceActivity& device : summary.devices) {
    Scope own = scope;
    own.tracks = tracksIn(profile, scope);
    std::erase_if(own.tracks, [&](TrackId track) { return profile.tracks[track].device != device.device; });
    const IntervalUnion starved = onHost.without(device.occupancy.busy)
                                      .with(timesOfTrait(profile, own, Trait::InputWait, Side::Device))
                                      .intersection(IntervalUnion({judged}));
    if (summary.steps.steps.size() > 1 && device.occupancy.span.valid())
      doubtfulNs +=
          profile.clock.toNs(starved.lengthWithin({0, device.occupancy.span.begin})) / countOfDevices(summary);
    costNs += profile.clock.toNs(starved.length()) / countOfDevices(summary);
    waits = waits.with(starved);
  }
  // The steps and the waits between them, without what the capture has before and after.
  TimeRange whole = summary.steps.steps.empty() || waits.empty()
                        ? profile.range()
                        : TimeRange{waits.ranges().front().begin, waits.ranges().back().end};
  for (const StepTimes& one : summary.steps.steps) whole.extend(one.step->range);
  const double wholeNs = profile.clock.toNs(whole.clippedTo(judged).length());
  if (costNs <= 0 || costNs - doubtfulNs < kNotableShare * (wholeNs - doubtfulNs)) return std::nullopt;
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
