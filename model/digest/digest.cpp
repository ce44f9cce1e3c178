#include "model/digest/digest.h"

#include <algorithm>

#include "model/base/parallel.h"
#include "model/text/names.h"

namespace opscope {
namespace {

// Keeps the lowest and the highest sample of each stretch.
Series thinned(const Series& series) {
  constexpr size_t kStretches = 1024;
  const size_t count = series.samples.size();
  if (count <= 2 * kStretches || series.semantic == Semantic::Delta || !series.codes.empty()) return series;
  Series thin = series;
  thin.samples = {};
  for (size_t stretch = 0; stretch < kStretches; ++stretch) {
    const std::span<const Sample> samples(series.samples.data() + (count * stretch / kStretches),
                                          series.samples.data() + (count * (stretch + 1) / kStretches));
    const auto [low, high] = std::ranges::minmax_element(samples, {}, &Sample::value);
    thin.samples.insert(thin.samples.end(), {*std::min(low, high), *std::max(low, high)});
  }
  return thin;
}

std::vector<Aggregate> aggregatesOfSlices(const Profile& profile) {
  const SliceColumns& slices = profile.slices;
  std::vector<Aggregate> byOp(profile.ops.size());
  for (const OpId op : slices.op) ++byOp[op].count;
  std::vector<size_t> starts = {0};
  for (const Aggregate& one : byOp) starts.push_back(starts.back() + static_cast<size_t>(one.count));
  Column<Ticks> lengths(slices.size());
  std::vector<size_t> next = starts;
  for (SliceId slice = 0; slice < slices.size(); ++slice) {
    Aggregate& one = byOp[slices.op[slice]];
    lengths[next[slices.op[slice]]++] = slices.length[slice];
    one.total = std::min(one.total + slices.length[slice], kMostTicks);
    one.self = std::min(one.self + slices.self[slice], kMostTicks);
  }
  parallelFor(byOp.size(), [&](size_t op) {
    byOp[op].op = static_cast<OpId>(op);
    if (byOp[op].count == 0 || profile.ops[op].section == Section::Unlisted) return;
    byOp[op].lengths =
        std::make_shared<const Sketch>(Sketch::of({lengths.begin() + starts[op], lengths.begin() + next[op]}));
    byOp[op].shortest = byOp[op].lengths->shortest;
  });
  for (const Estimate& estimate : profile.estimates) {
    std::optional<Estimate>& sum = byOp[slices.op[estimate.slice]].estimate;
    const Estimate before = sum.value_or(Estimate());
    sum = {kNoSlice,
           {before.cost.flops + estimate.cost.flops, before.cost.bytes + estimate.cost.bytes,
            !sum || before.cost.format == estimate.cost.format ? estimate.cost.format : NumberFormat::Unknown},
           std::min(before.time + estimate.time, kMostTicks),
           before.onDevice || estimate.onDevice};
  }
  for (const Reading& reading : profile.readings) {
    std::vector<MeasuredSum>& sums = byOp[slices.op[reading.slice]].readings;
    auto sum = std::ranges::find(sums, reading.measure, &MeasuredSum::measure);
    if (sum == sums.end()) sum = sums.insert(sum, {reading.measure, 0, 0});
    sum->value += reading.value;
    ++*sum->calls;
  }
  std::erase_if(byOp, [](const Aggregate& one) { return !one.lengths; });
  return byOp;
}

// Drops what refers to slices, and makes the rest refer to the digest.
void rehome(Summary& summary, const Profile& profile, Profile& digest) {
  summary.ops = summary.hostOps = {};
  summary.throttling = {};
  for (StepTimes& one : summary.steps.steps)
    one.step = &digest.steps[static_cast<size_t>(one.step - profile.steps.data())];
  for (SeriesSummary& one : summary.series)
    one.series = &digest.series[static_cast<size_t>(one.series - profile.series.data())];
  for (DeviceActivity& device : summary.devices) device.occupancy = {};
  if (summary.host) summary.host->occupancy = {};
  for (CollectiveRow& row : summary.collectives) row.longest = kNoSlice;
  for (Finding& finding : summary.findings)
    finding.evidence = {.place = finding.evidence.place, .query = finding.evidence.query};
  for (MemoryPeak& peak : summary.memory) {
    for (MemoryPeak::Call& call : peak.running) call.slice = kNoSlice;
  }
  for (ThreadTimes& thread : summary.threads.threads) {
    digest.tracks.push_back({profile.tracks[thread.track].name, profile.tracks[thread.track].group});
    thread.track = static_cast<TrackId>(digest.tracks.size() - 1);
  }
}

}  // namespace

Digest digestOf(const Profile& profile, bool withOwners) {
  Digest digest{.totals = {ProfileHeader(profile)},
                .sourceFormat = profile.format,
                .summary = summarise(profile),
                .rankInName = rankInPath(profile.file)};
  Profile& totals = digest.totals;
  totals.summedSlices = static_cast<int64_t>(profile.slices.size());
  for (Step& step : totals.steps) {
    step.slice = kNoSlice;
    step.peers = {};
  }
  for (const Series& series : profile.series) totals.series.push_back(thinned(series));
  std::ranges::move(aggregatesOfSlices(profile), std::back_inserter(totals.aggregates));
  digest.steps = stepSummaryOf(profile, digest.summary);
  if (withOwners) digest.owners = ownerTablesOf(profile);
  rehome(digest.summary, profile, totals);
  return digest;
}

void trimToSummary(Digest& digest) {
  digest.steps = {};
  digest.owners.reset();
  for (Aggregate& one : digest.totals.aggregates) one.lengths = nullptr;
  for (Series& series : digest.totals.series) series.samples = std::vector{series.samples.back()};
}

}  // namespace opscope
