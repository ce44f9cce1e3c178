#include "model/derive/graphs/replays.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "model/base/cancellation.h"
#include "model/derive/graphs/fitting.h"
#include "model/derive/graphs/repeats.h"
#include "model/derive/owners.h"
#include "model/producers/calls.h"
#include "model/producers/serving.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

struct Replay {
  std::span<const Edge> work;  // By start.
  uint32_t sequence = 0;       // Into Profile::graphs.
  bool onOneStream = true;
  // From the server's iteration around it: the batch size, and its place among that iteration's replays.
  int64_t batchSize = 0;
  uint32_t piece = 0;
  uint32_t pieces = 0;
};

// Replay after replay, in time order.
std::vector<Edge> replayedWorkOf(const Profile& profile) {
  std::vector<bool> replays(profile.ops.size());
  for (OpId op = 0; op < replays.size(); ++op) replays[op] = callRoleOf(profile.ops[op]) == CallRole::GraphLaunch;
  std::vector<Edge> work;
  if (std::ranges::count(replays, true) == 0) return work;
  const SliceColumns& slices = profile.slices;
  for (const Edge launch : profile.launches) {
    if (replays[slices.op[launch.from]] && profile.opOf(launch.to).section == Section::DeviceOps)
      work.push_back(launch);
  }
  const auto placeOf = [&](Edge edge) {
    return std::tuple(slices.start[edge.from], edge.from, slices.start[edge.to], edge.to);
  };
  if (!std::ranges::is_sorted(work, {}, placeOf)) std::ranges::sort(work, {}, placeOf);
  return work;
}

class Replays {
 public:
  Replays(Profile& profile, std::span<const Edge> work) : profile_(profile) {
    while (!work.empty()) {
      const auto past = std::ranges::find_if(work, [&](Edge edge) { return edge.from != work[0].from; });
      add({work.begin(), past});
      work = {past, work.end()};
    }
  }

  void tie() {
    if (profile_.capturedGraphs.empty()) return;
    placeInIterations();
    std::vector<ReplayedWork> tied;
    int64_t refused = 0;
    for (const Replay& replay : replays_) {
      stopIfCancelled();
      const std::vector<const Fit*> fits = choose(replay);
      if (fits.empty()) {
        ++refused;
        continue;
      }
      ++profile_.graphs[replay.sequence].tiedReplays;
      const std::vector<CapturedId>& calls = callsOf(fits);
      for (size_t at = 0; at < calls.size(); ++at) {
        if (calls[at] != kNotCaptured) tied.push_back({replay.work[at].to, calls[at]});
      }
    }
    if (!std::ranges::is_sorted(tied, {}, &ReplayedWork::slice)) std::ranges::sort(tied, {}, &ReplayedWork::slice);
    profile_.replayed = SideTable(std::move(tied));
    if (refused == 0) return;
    profile_.warnings.push_back(
        fmt::format("No capture fits {} of {}, so their kernels have no operator. A capture must be of the same model "
                    "and build, and of "
                    "that batch size or the next above.",
                    formatCount(refused), countOf(std::ssize(replays_), "graph replay")));
  }

  void finishGraphs() {
    constexpr size_t kMostSearched = 256;  // Streams that overtake each other make every replay a sequence of its own.
    std::vector<std::pair<ReplayedGraph, const std::vector<OpId>*>> graphs(sequences_.size());
    for (const auto& [names, id] : sequences_) graphs[id] = {profile_.graphs[id], &names};
    std::ranges::stable_sort(graphs, std::greater(), [](const auto& one) { return one.first.total; });
    for (size_t place = 0; place < graphs.size(); ++place) {
      ReplayedGraph& graph = profile_.graphs[place] = graphs[place].first;
      const Repeats repeats =
          (place < kMostSearched ? repeatsIn(*graphs[place].second) : std::nullopt).value_or(Repeats());
      graph.period = static_cast<int64_t>(repeats.period);
      graph.repeats = static_cast<int64_t>(repeats.count);
    }
  }

 private:
  struct Fit {
    const CapturedGraph* graph;
    std::vector<CapturedId> calls;
  };

  void add(std::span<const Edge> work) {
    const SliceRange stream = profile_.tracks[profile_.trackOf(work[0].to)].slices;
    std::vector<OpId> names(work.size());
    std::ranges::transform(work, names.begin(),
                           [&](Edge edge) { return profile_.identityOf(profile_.slices.op[edge.to]); });
    const auto [sequence, isNew] = sequences_.try_emplace(std::move(names), static_cast<uint32_t>(sequences_.size()));
    if (isNew) profile_.graphs.push_back({.kernels = std::ssize(work)});
    ReplayedGraph& graph = profile_.graphs[sequence->second];
    ++graph.replays;
    for (const Edge edge : work) graph.total = std::min(graph.total + profile_.slices.length[edge.to], kMostTicks);
    replays_.push_back(
        {work, sequence->second, std::ranges::all_of(work, [&](Edge edge) { return stream.contains(edge.to); })});
  }

  void placeInIterations() {
    std::vector<int64_t> sizes(profile_.ops.size());
    std::ranges::transform(profile_.ops, sizes.begin(), replayedBatchSizeOf);
    Owners iterations(
        profile_, [&](SliceId slice, SliceId outer) { return sizes[profile_.slices.op[slice]] > 0 ? slice : outer; });
    absl::flat_hash_map<SliceId, uint32_t> counts;
    for (Replay& replay : replays_) replay.piece = counts[iterations.of(replay.work[0].from)]++;
    for (Replay& replay : replays_) {
      const SliceId iteration = iterations.of(replay.work[0].from);
      if (iteration == kNoSlice) continue;
      replay.batchSize = sizes[profile_.slices.op[iteration]];
      replay.pieces = counts[iteration];
    }
  }

  const std::vector<Fit>& fitsOf(const Replay& replay) {
    const auto [entry, isNew] = fits_.try_emplace({replay.sequence, replay.onOneStream});
    if (!isNew) return entry->second;
    names_.resize(profile_.ops.size());
    std::vector<ReplayedName> work;
    for (const Edge edge : replay.work) {
      ReplayedName& name = names_[profile_.slices.op[edge.to]];
      if (name.kernel == 0) name = {workKindOf(profile_.opOf(edge.to)), keyOfKernel(profile_.opOf(edge.to).label())};
      work.push_back(name);
    }
    for (const CapturedGraph& graph : profile_.capturedGraphs) {
      if (auto calls = fit(graph, work, replay.onOneStream)) entry->second.push_back({&graph, *std::move(calls)});
    }
    return entry->second;
  }

  std::vector<const Fit*> choose(const Replay& replay) {
    std::vector<const Fit*> fits;
    for (const Fit& one : fitsOf(replay)) {
      const bool tooSmall = one.graph->batchSize > 0 && one.graph->batchSize < replay.batchSize;
      if (!tooSmall && one.graph->end <= profile_.slices.start[replay.work[0].from]) fits.push_back(&one);
    }
    if (replay.batchSize == 0 || fits.empty()) return fits;
    // A batch is padded to the next size that was captured.
    const auto sizeOf = [](const Fit* one) { return one->graph->batchSize > 0 ? one->graph->batchSize : INT64_MAX; };
    std::erase_if(
        fits, [&, least = sizeOf(std::ranges::min(fits, {}, sizeOf))](const Fit* one) { return sizeOf(one) != least; });
    const auto isOwnPiece = [&](const Fit* one) {
      return one->graph->pieces == replay.pieces && one->graph->piece == replay.piece;
    };
    if (std::ranges::any_of(fits, isOwnPiece)) std::erase_if(fits, std::not_fn(isOwnPiece));
    return fits;
  }

  const std::vector<CapturedId>& callsOf(const std::vector<const Fit*>& fits) {
    if (fits.size() == 1) return fits[0]->calls;
    const auto [entry, isNew] = agreements_.try_emplace(fits);
    std::vector<CapturedId> candidates(fits.size());
    for (size_t at = 0; isNew && at < fits[0]->calls.size(); ++at) {
      std::ranges::transform(fits, candidates.begin(), [at](const Fit* one) { return one->calls[at]; });
      const auto [known, isFirst] = agreedCalls_.try_emplace(candidates);
      if (isFirst) known->second = agreementOf(profile_, candidates);
      entry->second.push_back(known->second);
    }
    return entry->second;
  }

  Profile& profile_;
  std::vector<Replay> replays_;
  absl::flat_hash_map<std::vector<OpId>, uint32_t> sequences_;
  std::vector<ReplayedName> names_;  // By op.
  std::map<std::pair<uint32_t, bool>, std::vector<Fit>> fits_;
  std::map<std::vector<const Fit*>, std::vector<CapturedId>> agreements_;
  absl::flat_hash_map<std::vector<CapturedId>, CapturedId> agreedCalls_;
};

}  // namespace

void tieReplays(Profile& profile, const CaptureSearch& search) {
  const std::vector<Edge> work = replayedWorkOf(profile);
  if (work.empty()) return;
  if (search) search(profile);
  Replays replays(profile, work);
  replays.tie();
  replays.finishGraphs();
}

}  // namespace opscope
