#include "model/digest/ranks/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/text/strings.h"

namespace opscope {
namespace {

using Alignment = RankResult::Alignment;
using Call = StepSummary::Call;

constexpr uint32_t kUnmatched = UINT32_MAX;
// A rank is late in a step if it keeps its peers waiting for a tenth of it. Less is the jitter of healthy jobs.
constexpr double kLateShareOfStep = 0.1;
// A straggler is late in most steps; one that is late now and then has no cause of its own to look for.
constexpr double kLateShareOfSteps = 0.5;
// Lateness of which one collective holds this much is a single stall.
constexpr double kShareOfOneStall = 0.75;
// An op is named as the cause only if it explains this much of the lateness.
constexpr double kExplainedShare = 0.2;

// One collective, over the ranks that took part.
struct Meeting {
  int32_t members = 0;
  double sumNs = 0;
  double shortestNs = std::numeric_limits<double>::infinity();
  std::vector<float> lengthsNs;
  double leastElsewhereNs = std::numeric_limits<double>::infinity();  // Of its members' waits that match nothing.
  std::optional<double> endNs;  // In the run's time, once an aligned rank has told.
};

// All members of the others leave together; the root of a broadcast need not wait.
bool endsTogether(CollectiveKind kind) { return kind != CollectiveKind::Broadcast && kind != CollectiveKind::Reduce; }

class RunAnalysis {
 public:
  explicit RunAnalysis(Run& run)
      : run_(run), ranks_(run.ranks), results_(run.results), columnOf_(ranks_.size()), meetingOf_(ranks_.size()) {}

  void run() {
    results_.resize(ranks_.size());
    findColumns();
    matchCollectives();
    alignClocks();
    for (Meeting& meeting : meetings_) std::ranges::sort(meeting.lengthsNs);
    for (size_t rank = 0; rank < ranks_.size(); ++rank) findWaitsElsewhere(rank);
    for (size_t rank = 0; rank < ranks_.size(); ++rank) measureWaits(rank);
    capLateness();
    findStraggler();
  }

 private:
  // By name, since ranks may have begun recording at different steps; by position if no name is shared, or if they are
  // no markers' names.
  void findColumns() {
    absl::flat_hash_map<std::string_view, int> uses;
    bool repeats = false;
    for (const Rank& rank : ranks_) {
      absl::flat_hash_map<std::string_view, int> own;
      for (const Rank::StepOfRank& step : rank.steps) {
        repeats = repeats || ++own[step.name] > 1;
        ++uses[step.name];
      }
    }
    const bool marked = std::ranges::count(ranks_, StepSource::Markers, &Rank::stepSource) == std::ssize(ranks_);
    const bool byName = marked && !repeats && std::ranges::any_of(uses, [](const auto& use) { return use.second > 1; });
    if (byName) {
      for (const auto& [name, count] : uses) run_.columns.emplace_back(name);
      std::ranges::sort(run_.columns, naturallyLess);
      for (size_t column = 0; column < run_.columns.size(); ++column)
        uses[run_.columns[column]] = static_cast<int>(column);
    }
    for (size_t rank = 0; rank < ranks_.size(); ++rank) {
      for (const Rank::StepOfRank& step : ranks_[rank].steps) {
        const size_t column = byName ? static_cast<size_t>(uses[step.name]) : columnOf_[rank].size();
        if (column == run_.columns.size()) run_.columns.push_back(step.name);
        columnOf_[rank].push_back(static_cast<uint32_t>(column));
      }
    }
  }

  // By process group and sequence number; where that was not recorded, by order within the group and step.
  void matchCollectives() {
    std::map<std::pair<CollectiveKind, std::string>, uint32_t> channels;
    absl::flat_hash_map<std::tuple<uint32_t, uint32_t, int64_t>, uint32_t> known;
    for (size_t index = 0; index < ranks_.size(); ++index) {
      const Rank& rank = ranks_[index];
      std::vector<uint32_t> shared;
      shared.reserve(rank.channels.size());
      for (const auto& [kind, group] : rank.channels)
        shared.push_back(channels.try_emplace({kind, group}, channels.size()).first->second);
      absl::flat_hash_map<std::pair<uint32_t, int32_t>, int64_t> seen;
      meetingOf_[index].reserve(rank.collectives.size());
      for (const Call& call : rank.collectives) {
        // A receive waits for the stage before it by design, so it shows no late rank.
        if (call.step < 0 || rank.channels[call.channel].kind == CollectiveKind::SendRecv) {
          meetingOf_[index].push_back(kUnmatched);
          continue;
        }
        const auto key = call.sequence >= 0
                             ? std::tuple(shared[call.channel], kUnmatched, call.sequence)
                             : std::tuple(shared[call.channel], columnOf_[index][static_cast<size_t>(call.step)],
                                          seen[{call.channel, call.step}]++);
        const auto [entry, isNew] = known.try_emplace(key, meetings_.size());
        Meeting& meeting = isNew ? meetings_.emplace_back() : meetings_[entry->second];
        ++meeting.members;
        meeting.lengthsNs.push_back(static_cast<float>(rank.clock.toNs(call.length)));
        meeting.sumNs += rank.clock.toNs(call.length);
        meeting.shortestNs = std::min(meeting.shortestNs, rank.clock.toNs(call.length));
        meetingOf_[index].push_back(entry->second);
      }
    }
    run_.matchedCollectives = std::ranges::count_if(meetings_, [](const Meeting& one) { return one.members > 1; });
  }

  template <typename Visit>
  void forEachMatched(size_t rank, Visit visit) {
    for (size_t call = 0; call < meetingOf_[rank].size(); ++call) {
      const uint32_t meeting = meetingOf_[rank][call];
      if (meeting != kUnmatched && meetings_[meeting].members > 1)
        visit(ranks_[rank].collectives[call], meetings_[meeting]);
    }
  }

  template <typename Visit>
  void forEachEnd(size_t rank, Visit visit) {
    forEachMatched(rank, [&](const Call& call, Meeting& meeting) {
      if (endsTogether(ranks_[rank].channels[call.channel].kind))
        visit(ranks_[rank].clock.toNs(call.start) + ranks_[rank].clock.toNs(call.length), meeting);
    });
  }

  // False if it shares no collective with a rank that is aligned, unless it is to be the `anchor` for others.
  bool alignByCollectives(size_t rank, bool anchor) {
    std::vector<double> offsets;
    bool any = false;
    forEachEnd(rank, [&](double endNs, const Meeting& meeting) {
      any = true;
      if (meeting.endNs) offsets.push_back(*meeting.endNs - endNs);
    });
    if (offsets.empty() && !anchor) return false;
    if (any) results_[rank].alignment = Alignment::Collectives;
    if (!offsets.empty()) results_[rank].offsetNs = medianOf(offsets);
    forEachEnd(rank, [&](double endNs, Meeting& meeting) {
      meeting.endNs = meeting.endNs.value_or(endNs + results_[rank].offsetNs);
    });
    return true;
  }

  void alignClocks() {
    const std::optional<int64_t> origin = ranks_[0].clock.epochNs;
    std::vector<size_t> left;
    for (size_t rank = 0; rank < ranks_.size(); ++rank) {
      left.push_back(rank);
      int64_t distance = 0;
      if (!origin || !ranks_[rank].clock.epochNs ||
          __builtin_sub_overflow(*ranks_[rank].clock.epochNs, *origin, &distance))
        continue;
      results_[rank].alignment = Alignment::BaseTime;
      results_[rank].offsetNs = static_cast<double>(distance);
    }
    while (!left.empty()) {
      if (std::erase_if(left, [&](size_t rank) { return alignByCollectives(rank, false); }) > 0) continue;
      alignByCollectives(left[0], true);
      left.erase(left.begin());
    }
    const double earliest = std::ranges::min(results_, {}, &RankResult::offsetNs).offsetNs;
    for (RankResult& result : results_) result.offsetNs -= earliest;
  }

  // In sends and receives, and in collectives whose other members have no file.
  void findWaitsElsewhere(size_t rank) {
    std::vector<float>& waits = elsewhereNs_.emplace_back(ranks_[rank].steps.size());
    for (size_t index = 0; index < meetingOf_[rank].size(); ++index) {
      const Call& call = ranks_[rank].collectives[index];
      const uint32_t meeting = meetingOf_[rank][index];
      if (call.step >= 0 && (meeting == kUnmatched || meetings_[meeting].members == 1))
        waits[static_cast<size_t>(call.step)] += static_cast<float>(ranks_[rank].clock.toNs(call.length));
    }
    forEachMatched(rank, [&](const Call& call, Meeting& meeting) {
      meeting.leastElsewhereNs = std::min<double>(meeting.leastElsewhereNs, waits[static_cast<size_t>(call.step)]);
    });
  }

  // Against the others' mean; or, so that several late ranks do not excuse each other, against the median.
  static double latenessIn(const Meeting& meeting, double ns) {
    const double byMean = ((meeting.sumNs - ns) / (meeting.members - 1)) - ns;
    return byMean > 0 ? std::max(byMean, meeting.lengthsNs[meeting.lengthsNs.size() / 2] - ns) : byMean;
  }

  // A rank that only passes a delay on waits as long as it makes others wait, so the sum leaves the source.
  void measureWaits(size_t rank) {
    RankResult& result = results_[rank];
    result.cells.resize(run_.columns.size());
    for (size_t step = 0; step < columnOf_[rank].size(); ++step)
      result.cells[columnOf_[rank][step]].step = static_cast<int32_t>(step);
    std::vector<uint8_t> matched(run_.columns.size());
    std::vector<double> passedOnNs(run_.columns.size());
    std::vector<double> lateness;
    forEachMatched(rank, [&](const Call& call, const Meeting& meeting) {
      const uint32_t column = columnOf_[rank][static_cast<size_t>(call.step)];
      const double ns = ranks_[rank].clock.toNs(call.length);
      result.cells[column].lateNs += static_cast<float>(lateness.emplace_back(latenessIn(meeting, ns)));
      passedOnNs[column] =
          std::max(passedOnNs[column], elsewhereNs_[rank][static_cast<size_t>(call.step)] - meeting.leastElsewhereNs);
      result.cells[column].waitedNs += static_cast<float>(ns - meeting.shortestNs);
      matched[column] = 1;
    });
    for (size_t column = 0; column < passedOnNs.size(); ++column)
      result.cells[column].lateNs -= static_cast<float>(passedOnNs[column]);
    // Without steps, "most steps" cannot be told, but one stall is no habit.
    lateOnlyOnce_.push_back(!ranks_[rank].hasSteps() && lateness.size() > 2 &&
                            std::ranges::max(lateness) > kShareOfOneStall * result.cells[0].lateNs);
    result.matchedSteps = std::ranges::count(matched, 1);
  }

  // One delay that reaches two groups is counted in both, but nobody waited longer than the longest wait.
  void capLateness() {
    std::vector<float> longestWait(run_.columns.size());
    for (const RankResult& result : results_) {
      for (size_t column = 0; column < longestWait.size(); ++column)
        longestWait[column] = std::max(longestWait[column], result.cells[column].waitedNs);
    }
    for (size_t rank = 0; rank < ranks_.size(); ++rank) {
      RankResult& result = results_[rank];
      const auto steps = static_cast<double>(std::max<int64_t>(result.matchedSteps, 1));
      std::vector<double> steady;
      std::vector<double> markers;
      for (size_t column = 0; column < longestWait.size(); ++column) {
        RankResult::Cell& cell = result.cells[column];
        if (cell.step < 0) continue;
        const Rank::StepOfRank& step = ranks_[rank].steps[static_cast<size_t>(cell.step)];
        cell.lateNs = std::clamp(cell.lateNs, 0.0F, longestWait[column]);
        result.lateNs += cell.lateNs / steps;
        result.waitedNs += cell.waitedNs / steps;
        result.lateSteps += cell.lateNs > 0 && cell.lateNs / kLateShareOfStep >= step.ns ? 1 : 0;
        if (!step.steady) continue;
        steady.push_back(step.ns);
        markers.push_back(step.markerNs);
      }
      if (steady.empty()) continue;
      result.medianStepNs = medianOf(steady);
      result.medianMarkerNs = medianOf(markers);
    }
  }

  void findStraggler() {
    for (size_t rank = 0; rank < ranks_.size(); ++rank) {
      const RankResult& result = results_[rank];
      if (static_cast<double>(result.lateSteps) > kLateShareOfSteps * static_cast<double>(result.matchedSteps) &&
          !lateOnlyOnce_[rank] && (!run_.straggler || result.lateNs > results_[run_.straggler->index].lateNs))
        run_.straggler = {rank};
    }
    if (!run_.straggler) return;
    const size_t late = run_.straggler->index;
    std::map<std::string_view, double> excess;
    for (size_t rank = 0; rank < ranks_.size(); ++rank) {
      for (const Rank::OpTime& op : ranks_[rank].ops)
        excess[op.name] += rank == late ? op.ns : -op.ns / static_cast<double>(ranks_.size() - 1);
    }
    const auto most = std::ranges::max_element(excess, {}, [](const auto& entry) { return entry.second; });
    if (most != excess.end() && most->second >= kExplainedShare * results_[late].lateNs)
      run_.straggler->doing = {std::string(most->first), most->second};
  }

  Run& run_;
  const std::vector<Rank>& ranks_;
  std::vector<RankResult>& results_;
  std::vector<std::vector<uint32_t>> columnOf_;   // By rank and step.
  std::vector<std::vector<uint32_t>> meetingOf_;  // By rank and call.
  std::vector<std::vector<float>> elsewhereNs_;   // By rank and step.
  std::vector<bool> lateOnlyOnce_;
  std::vector<Meeting> meetings_;
};

void warnOfGaps(Run& run) {
  const std::vector<Rank>& ranks = run.ranks;
  if (const int64_t world = std::ranges::max_element(ranks, {}, &Rank::worldSize)->worldSize;
      world > std::ssize(ranks)) {
    run.warnings.push_back(fmt::format(
        "Only {} of the job's {} ranks are here, and the late one may be among the others.", ranks.size(), world));
  }
  const auto poolsGroups = [](const Rank& rank) {
    return rank.processGroups > 1 && std::ranges::any_of(rank.channels, [](const StepSummary::Channel& one) {
             return one.kind != CollectiveKind::SendRecv && trimmed(one.group).empty();
           });
  };
  if (ranks.size() > 2 && std::ranges::any_of(ranks, poolsGroups)) {
    run.warnings.emplace_back(
        "The job has several process groups, and its collectives do not say which is theirs. They are matched as one "
        "group, which can blame the wrong rank.");
  }
}

// Each rank's steps were inferred by themselves, and are the same only if they cut the collectives alike.
bool haveLikeSteps(const Rank& one, const Rank& other) {
  const auto callsBefore = [](const Rank& rank) {
    return std::ranges::find_if(rank.collectives, [](const Call& call) { return call.step >= 0; }) -
           rank.collectives.begin();
  };
  return one.steps.size() == other.steps.size() && callsBefore(one) == callsBefore(other);
}

void agreeOnSteps(Run& run) {
  const std::vector<Rank>& ranks = run.ranks;
  const bool inferred = std::ranges::count(ranks, StepSource::Repetition, &Rank::stepSource) > 0;
  const auto agrees = [&](const Rank& rank) {
    return rank.hasSteps() == ranks[0].hasSteps() && (!inferred || haveLikeSteps(rank, ranks[0]));
  };
  if (std::ranges::all_of(ranks, agrees)) return;
  run.warnings.push_back(fmt::format(
      "{}, so each profile counts as one step.",
      inferred ? "The steps that repetition gives differ between ranks" : "Some ranks have no step markers"));
  std::ranges::for_each(run.ranks, dropSteps);
}

}  // namespace

Run analyseRun(std::vector<Rank> ranks) {
  Run run{std::move(ranks)};
  std::ranges::stable_sort(run.ranks, {}, &Rank::number);
  if (run.ranks.empty()) return run;
  warnOfGaps(run);
  agreeOnSteps(run);
  RunAnalysis(run).run();
  for (Rank& rank : run.ranks) rank.collectives = std::vector<StepSummary::Call>();
  return run;
}

}  // namespace opscope
