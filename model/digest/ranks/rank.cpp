#include "model/digest/ranks/rank.h"

#include <algorithm>

#include "model/digest/compare/run_items.h"
#include "model/text/names.h"

namespace opscope {
namespace {

constexpr const char* kOnlyStep = "Whole profile";

std::vector<Rank::OpTime> costliestOps(const Digest& digest) {
  constexpr size_t kMostOps = 64;
  const RunItems run = itemsOf(digest, steadyStepsOf(digest));
  std::vector<Rank::OpTime> ops;
  for (const RunItem& item : run.items) {
    if (item.kind == RunItem::Kind::Op && item.opClass != OpClass::Comm)
      ops.push_back({item.name, item.value / run.units.value_or(1)});
  }
  std::ranges::stable_sort(ops, std::greater(), &Rank::OpTime::ns);
  return {ops.begin(), ops.begin() + static_cast<ptrdiff_t>(std::min(ops.size(), kMostOps))};
}

}  // namespace

void dropSteps(Rank& rank) {
  if (std::exchange(rank.stepSource, StepSource::None) == StepSource::None) return;
  Rank::StepOfRank whole{kOnlyStep};
  for (const Rank::StepOfRank& step : rank.steps) {
    whole.ns += step.ns;
    whole.markerNs += step.markerNs;
  }
  for (Rank::OpTime& op : rank.ops) op.ns *= static_cast<double>(rank.steps.size());
  for (StepSummary::Call& call : rank.collectives) call.step = 0;
  rank.steps = {whole};
}

Rank rankOf(const Digest& digest) {
  const Profile& totals = digest.totals;
  const Summary& summary = digest.summary;
  std::optional<int64_t> number = totals.rank ? totals.rank : rankInPath(totals.file);
  if (!number) number = digest.rankInName;
  Rank rank{.number = number.value_or(0),
            .numbered = number.has_value(),
            .file = totals.file,
            .format = digest.sourceFormat,
            .isDigest = digest.isFromFile(),
            .slices = totals.summedSlices.value_or(0),
            .clock = totals.clock,
            .times = summary.host ? summary.host->times : sumOf(summary.devices),
            .onHost = summary.host.has_value(),
            .stepSource = totals.stepSource,
            .worldSize = totals.numberOfFact("World size"),
            .processGroups = totals.numberOfFact("Process groups")};
  rank.steps.reserve(summary.steps.steps.size());
  for (const StepTimes& one : summary.steps.steps) {
    rank.steps.push_back({one.step->name, one.elapsedNs, digest.steps.activity[rank.steps.size()],
                          one.kind == StepTimes::Kind::Steady, one.ns});
  }
  rank.ops = costliestOps(digest);
  rank.channels = digest.steps.channels;
  rank.collectives = digest.steps.collectives;
  if (!rank.steps.empty()) return rank;
  const auto devices = static_cast<double>(std::max<size_t>(summary.devices.size(), 1));
  rank.steps = {{kOnlyStep,
                 rank.times.spanNs > 0 ? rank.times.spanNs / devices : totals.clock.toNs(totals.duration),
                 {rank.times.computeNs / devices, rank.times.exposedCommNs() / devices}}};
  for (StepSummary::Call& call : rank.collectives) call.step = 0;
  return rank;
}

}  // namespace opscope
