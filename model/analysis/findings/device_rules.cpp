#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/analysis/device/idle.h"
#include "model/analysis/findings/rules.h"
#include "model/producers/calls.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"

namespace opscope::rules {
namespace {

// Copies are worth a finding from this share of the time in which a device works.
constexpr double kCopyShare = 0.25;

// Time that is lost, gathered device by device.
class Loss {
 public:
  Loss(const Subject& subject, size_t devices) : subject_(subject), devices_(static_cast<double>(devices)) {}

  void add(const IntervalUnion& lost, const IntervalUnion& judged) {
    const IntervalUnion counted = lost.intersection(judged);
    lost_ += static_cast<double>(counted.length());
    judged_ += static_cast<double>(judged.length());
    times_.insert(times_.end(), counted.ranges().begin(), counted.ranges().end());
    if (const auto ns = subject_.judged.nsPerStep(counted)) nsPerStep_ = nsPerStep_.value_or(0) + (*ns / devices_);
  }

  double share() const { return judged_ > 0 ? lost_ / judged_ : 0; }
  double ns() const { return lost_ * subject_.profile.clock.toNs(1) / devices_; }
  std::optional<double> nsPerStep() const { return nsPerStep_; }
  IntervalUnion times() const { return IntervalUnion(times_); }

  // How many of `slices` lose time, on one device.
  int64_t countAmong(std::span<const SliceId> slices) const {
    const IntervalUnion lost = times();
    const auto loses = [&](SliceId slice) { return lost.lengthWithin(subject_.profile.slices.range(slice)) > 0; };
    return static_cast<int64_t>(std::ceil(static_cast<double>(std::ranges::count_if(slices, loses)) / devices_));
  }

 private:
  const Subject& subject_;
  double devices_;
  double lost_ = 0;
  double judged_ = 0;
  std::optional<double> nsPerStep_;
  std::vector<TimeRange> times_;
};

std::vector<std::vector<SliceRange>> runsByDevice(const Profile& profile, const ScopedSlices& scoped) {
  std::vector<std::vector<SliceRange>> runs(profile.devices.size());
  for (const SliceRange run : scoped.runs()) {
    if (const auto device = profile.tracks[profile.trackOf(run.begin)].device) runs[*device].push_back(run);
  }
  return runs;
}

bool onlyMovesData(const Op& op) {
  return op.opClass == OpClass::Copy && op.section == Section::DeviceOps &&
         !op.traits.contains(Trait::InfeedOrOutfeed) && !op.traits.contains(Trait::OffDuty) &&
         copyKindOf(op) != CopyKind::Indexed;
}

const char* copyAdvice(const Op& copy) {
  const CopyKind kind = copyKindOf(copy);
  if (kind == CopyKind::ToDevice) {
    return usesPageableMemory(copy) ? "Copy from pinned memory, without blocking, while the step before still runs; "
                                      "and keep on the device what does not change."
                                    : "Copy on another stream while the step before still runs, send smaller types, "
                                      "and keep on the device what does not change.";
  }
  if (kind == CopyKind::Awaited)
    return "The device waits for asynchronous copies between memories. If tensors are offloaded to the host, offload "
           "fewer; else give the copies more compute to hide behind.";
  if (kind == CopyKind::ToHost) return "Read less back, or less often; or copy it to pinned memory on another stream.";
  return "These ops only move data within the device. Keep one layout from op to op, update buffers in place, and look "
         "for transposes, concatenations and slices that can go.";
}

// By device.
std::vector<std::vector<TimeRange>> deviceInputWaits(const Profile& profile, const Scope& scope) {
  std::vector<std::vector<TimeRange>> waits(profile.devices.size());
  const auto waitsForInput = [](const Op& op) {
    return op.traits.contains(Trait::InputWait) && op.side == Side::Device;
  };
  if (std::ranges::none_of(profile.ops, waitsForInput)) return waits;
  const ScopedSlices scoped(profile, scope.unfiltered());
  scoped.forEach([&](SliceId slice) {
    if (!waitsForInput(profile.opOf(slice))) return;
    if (const auto device = profile.tracks[profile.trackOf(slice)].device)
      waits[*device].push_back(scoped.partOf(slice));
  });
  return waits;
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

}  // namespace

std::optional<Finding> exposedCommunication(const Subject& subject) {
  const Profile& profile = subject.profile;
  const Summary& summary = subject.summary;
  const DeviceTimes times = summary.host ? summary.host->times : sumOf(summary.devices);
  if (times.commNs <= 0) return std::nullopt;
  std::vector<DutySpan> duties = subject.judged.duties();
  if (summary.host) duties = {{&*summary.host, summary.host->occupancy.span.clippedTo(subject.judged.range())}};
  Loss loss(subject, duties.size());
  for (const DutySpan& duty : duties)
    loss.add(duty.device->occupancy.comm.without(duty.device->occupancy.compute), subject.judged.timesOf(duty));
  if (loss.share() < kNotableShare) return std::nullopt;
  Finding finding{.id = "exposed-comm",
                  .title = fmt::format("Communication holds up compute for {} of the time{}",
                                       formatPercent(loss.share()), subject.judged.qualifier()),
                  .text = times.overlapNs > 0 ? fmt::format("{} of all communication runs beside compute.",
                                                            formatPercent(times.overlapNs / times.commNs))
                                              : "None of it runs beside compute.",
                  .advice =
                      "A collective's time includes waiting for the slowest rank, so look for a late rank first; then "
                      "overlap it with compute, or send less.",
                  .costNs = loss.ns(),
                  .evidence = {.query = "class:comm"},
                  .costPerStepNs = loss.nsPerStep()};
  if (summary.collectives.empty()) return finding;
  const CollectiveRow& worst = *std::ranges::max_element(summary.collectives, {}, &CollectiveRow::exposedNs);
  const std::string name = inQuotes(profile.shortNameOf(profile.opOf(worst.longest).label()));
  finding.text += worst.kind == CollectiveKind::Other
                      ? fmt::format(" Among the most exposed is {}.", name)
                      : fmt::format(" The most exposed is {}{}, as in {}.", idOf(worst.kind),
                                    worst.group.empty() ? "" : " in group " + quotedName(worst.group), name);
  finding.evidence.slice = worst.longest;
  finding.count = loss.countAmong(collectiveSlices(profile, subject.scope));
  return finding;
}

std::optional<Finding> copyBound(const Subject& subject) {
  const Profile& profile = subject.profile;
  const std::vector<DutySpan>& duties = subject.judged.duties();
  const auto copyClass = std::ranges::find_if(subject.breakdown.classes, [](const Share& one) {
    return one.side == Side::Device && one.name == idOf(OpClass::Copy);
  });
  const DeviceTimes all = sumOf(subject.summary.devices);
  if (copyClass == subject.breakdown.classes.end() || copyClass->selfNs < kNotableShare * (all.spanNs - all.idleNs) ||
      all.computeNs == 0)
    return std::nullopt;
  std::vector<uint8_t> moves(profile.ops.size());
  std::ranges::transform(profile.ops, moves.begin(), onlyMovesData);
  Loss loss(subject, duties.size());
  std::vector<SliceId> copies;
  double busyNs = 0;
  const ScopedSlices scoped(profile, subject.scope);
  const auto runs = runsByDevice(profile, scoped);
  for (const DutySpan& duty : duties) {
    std::vector<TimeRange> copying;
    std::vector<TimeRange> working;
    scoped.forEach(runs[duty.device->device], [&](SliceId slice) {
      const Activity activity = profile.opOf(slice).activity;
      if (activity == Activity::None || activity == Activity::Control) return;
      const bool isCopy = moves[profile.slices.op[slice]] != 0;
      (isCopy ? copying : working).push_back(scoped.partOf(slice));
      if (isCopy) copies.push_back(slice);
    });
    const IntervalUnion judged = subject.judged.timesOf(duty);
    loss.add(IntervalUnion(std::move(copying)).without(IntervalUnion(std::move(working))), judged);
    busyNs += profile.clock.toNs(judged.overlapWith(duty.device->occupancy.busy)) / static_cast<double>(duties.size());
  }
  if (loss.share() < kNotableShare || loss.ns() < kCopyShare * busyNs) return std::nullopt;
  std::map<OpId, double> byOp;
  double sum = 0;
  const IntervalUnion lost = loss.times();
  for (const SliceId copy : copies) {
    const auto ticks = static_cast<double>(lost.lengthWithin(profile.slices.range(copy)));
    byOp[profile.identityOf(profile.slices.op[copy])] += ticks;
    sum += ticks;
  }
  const auto [largest, ticks] = *std::ranges::max_element(byOp, {}, [](const auto& entry) { return entry.second; });
  return Finding{
      .id = "copy-bound",
      .title = fmt::format("Copies and layout changes take {} of the device's work{}",
                           formatPercent(loss.ns() / busyNs), subject.judged.qualifier()),
      .text = fmt::format("No other work runs beside them. The largest is {}, with {} of that time.",
                          inQuotes(profile.shortNameOf(profile.ops[largest].label())), formatPercent(ticks / sum)),
      .advice = copyAdvice(profile.ops[largest]),
      .costNs = loss.ns(),
      .evidence = {.place = Evidence::Place::Ops, .query = "class:copy"},
      .count = loss.countAmong(copies),
      .costPerStepNs = loss.nsPerStep()};
}

std::optional<Finding> inputBound(const Subject& subject) {
  const Profile& profile = subject.profile;
  const Summary& summary = subject.summary;
  // The wait for a step's batch may come before the step's marker.
  TimeRange range = subject.scope.rangeIn(profile);
  if (subject.judged.leavesOutWarmUp()) range.begin = subject.judged.range().begin;
  const IntervalUnion judged = IntervalUnion({range}).without(profile.blindSpots);
  const IntervalUnion onHost = hostInputWaits(profile, subject.scope).intersection(judged);
  const std::vector<DutySpan>& duties = subject.judged.duties();
  Loss loss(subject, std::max<size_t>(duties.size(), 1));
  if (summary.devices.empty()) loss.add(onHost, judged);
  std::vector<TimeRange> waits = onHost.ranges();
  double doubtfulNs = 0;  // Before a device's first work, it may have been running what the capture lacks.
  const std::vector<std::vector<TimeRange>> infeeds = deviceInputWaits(profile, subject.scope);
  // Waiting costs nothing while the device still has work.
  for (const DutySpan& duty : duties) {
    const Occupancy& occupancy = duty.device->occupancy;
    const IntervalUnion onDevice(infeeds[duty.device->device]);
    if (onHost.empty() && onDevice.empty()) continue;
    const IntervalUnion starved = onHost.without(occupancy.busy).with(onDevice).intersection(judged);
    if (summary.steps.steps.size() > 1)
      doubtfulNs +=
          profile.clock.toNs(starved.lengthWithin({0, occupancy.span.begin})) / static_cast<double>(duties.size());
    loss.add(starved, judged);
    waits.insert(waits.end(), onDevice.ranges().begin(), onDevice.ranges().end());
  }
  const IntervalUnion lost = loss.times();
  if (lost.empty()) return std::nullopt;
  // The steps and the waits between them, without what the capture has before and after.
  TimeRange whole =
      summary.steps.steps.empty() ? profile.range() : TimeRange{lost.ranges().front().begin, lost.ranges().back().end};
  for (const StepTimes& one : summary.steps.steps) whole.extend(one.step->elapsed);
  const double wholeNs = profile.clock.toNs(judged.lengthWithin(whole));
  if (loss.ns() - doubtfulNs < kNotableShare * (wholeNs - doubtfulNs) || loss.ns() <= doubtfulNs) return std::nullopt;
  std::vector<TimeRange> costly = IntervalUnion(std::move(waits)).ranges();
  std::erase_if(costly, [&](TimeRange wait) { return lost.lengthWithin(wait) == 0; });
  const TimeRange longest = std::ranges::max(costly, {}, &TimeRange::length);
  return Finding{
      .id = "input-bound",
      .title = fmt::format("Waiting for input takes {} of the time{}", formatPercent(loss.ns() / wholeNs),
                           subject.judged.qualifier()),
      .text = fmt::format("The next batch was not ready {}, once for {}.", countOf(std::ssize(costly), "time"),
                          formatDuration(profile.clock.toNs(longest.length()))),
      .advice =
          "Load in parallel and ahead (num_workers and pin_memory; tf.data's num_parallel_calls and prefetch), or "
          "cache what is decoded.",
      .costNs = loss.ns(),
      .evidence = {.range = longest, .query = "is:input"},
      .count = std::ssize(costly),
      .costPerStepNs = loss.nsPerStep()};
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
  finding.count = std::ssize(worst.times.ranges());
  if (worst.meanHz <= 0) return finding;
  finding.text += fmt::format(" The clock's mean was then {}, down from {}.", formatValue(worst.meanHz, Unit::Hertz),
                              formatValue(worst.highestHz, Unit::Hertz));
  finding.costNs = ns * std::max(1 - (worst.meanHz / worst.highestHz), 0.0);
  finding.costPerStepNs = subject.judged.sharePerStep(worst.times, *finding.costNs);
  return finding;
}

}  // namespace opscope::rules
