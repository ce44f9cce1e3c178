#include "model/digest/compare/comparison.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>

#include "model/analysis/series/report_tables.h"
#include "model/base/errors.h"
#include "model/digest/compare/earlier_readings.h"
#include "model/digest/compare/matching.h"
#include "model/digest/compare/noise.h"
#include "model/digest/compare/owner_items.h"
#include "model/digest/compare/run_lengths.h"
#include "model/digest/digest.h"
#include "model/producers/profilers.h"

namespace opscope {
namespace {

using Kind = RunItem::Kind;

// With a single baseline, a smaller change is never called one.
constexpr double kLeastFactor = 1.1;
// And this far from the shift that the ops share, it always stands out.
constexpr double kMostFactor = 1.5;

void judgeByNoise(Difference& change) {
  if (std::abs(change.added()) > change.noise) change.verdict = change.added() > 0 ? Verdict::Slower : Verdict::Faster;
}

// `values` has each repeat's, and then the new run's.
Difference changeOf(std::span<const double> values) {
  const auto repeats = values.first(values.size() - 1);
  Difference change{meanOf(repeats), values.back(), predictionMargin(repeats)};
  if (std::abs(change.added()) <= 1e-9 * std::abs(change.base)) change.next = change.base;  // Only rounding.
  if (change.noise) {
    judgeByNoise(change);
  } else if (change.added() != 0 && (change.base <= 0 || change.next <= 0 ||
                                     std::abs(std::log(change.next / change.base)) > std::log(kLeastFactor))) {
    change.verdict = change.added() > 0 ? Verdict::Slower : Verdict::Faster;
  }
  return change;
}

ComparedItem::Cause causeOf(const ComparedItem& row) {
  using Cause = ComparedItem::Cause;
  if (!(row.base.calls > 0) || !(row.next.calls > 0) || row.change.added() == 0) return Cause::Unknown;
  const double fromCalls = (*row.next.calls - *row.base.calls) * row.change.base / *row.base.calls;
  const double share = fromCalls / row.change.added();
  return share >= 0.75 ? Cause::Calls : (share <= 0.25 ? Cause::Length : Cause::Both);
}

ComparedItem compareItem(const MatchedItem& row, const std::vector<double>& units) {
  const size_t repeats = row.size() - 1;
  std::vector<double> values(row.size());
  ComparedItem compared;
  bool inBase = false;
  for (size_t run = 0; run < row.size(); ++run) {
    if (row[run] == nullptr) continue;
    const RunItem& item = *row[run];
    const double per = item.extensive ? 1 / units[run] : 1;
    values[run] = item.value * per;
    RunItem& side = run < repeats ? compared.base : compared.next;
    const bool isFirst = run == repeats || !std::exchange(inBase, true);
    const double calls = (isFirst ? 0 : side.calls.value_or(0)) +
                         (item.calls.value_or(0) * per / static_cast<double>(run < repeats ? repeats : 1));
    if (isFirst) side = item;
    if (!isFirst && side.nsPerTick == item.nsPerTick) side.lengths += item.lengths;
    if (item.calls) side.calls = calls;
    side.variance = item.variance * per * per;
  }
  compared.change = changeOf(values);
  compared.base.value = compared.change.base;
  compared.next.value = compared.change.next;
  // What only some repeats have may be absent by chance.
  const bool inAllRepeats = std::ranges::count(std::span(row).first(repeats), nullptr) == 0;
  if (row.back() == nullptr && !inAllRepeats)
    compared.next = RunItem{compared.base.kind, compared.base.name,    compared.base.note,
                            compared.base.unit, compared.base.opClass, compared.base.section};
  if (row.back() == nullptr && inAllRepeats) compared.change.verdict = Verdict::Removed;
  if (!inBase) compared.change.verdict = Verdict::Added;
  compared.cause = causeOf(compared);
  return compared;
}

// A busier machine slows all ops alike. An op counts as changed only if it stands out from the others, and from its own
// spread within the two runs. The spread is waived for a fifth of the whole: a few very long calls are a change too.
std::optional<double> setShiftApart(std::vector<ComparedItem>& items, double wholeNs, bool shiftIsNoise) {
  constexpr size_t kLeastOps = 4;
  const auto isPaired = [](const ComparedItem& row) {
    return row.item().kind == Kind::Op && row.change.base > 0 && row.change.next > 0;
  };
  std::vector<double> logRatios;
  for (const ComparedItem& row : items) {
    if (isPaired(row))
      logRatios.push_back(
          std::log(row.change.next / row.next.calls.value_or(1) / (row.change.base / row.base.calls.value_or(1))));
  }
  const double median = logRatios.empty() ? 0 : medianOf(logRatios);
  for (double& logRatio : logRatios) logRatio = std::abs(logRatio - median);
  // Where the ops went different ways, there is no shift that they share.
  const auto near = std::ranges::count_if(logRatios, [](double distance) { return distance < std::log(kMostFactor); });
  const bool known = shiftIsNoise && logRatios.size() >= kLeastOps && near * 10 >= std::ssize(logRatios) * 7;
  const double shift = known ? median : 0;
  const double limit = std::clamp(known ? 3 * kDeviationsInAMad * medianOf(logRatios) : 0, std::log(kLeastFactor),
                                  std::log(kMostFactor));
  for (ComparedItem& row : items) {
    if (!isPaired(row) || row.change.verdict == Verdict::Same || row.cause == ComparedItem::Cause::Calls) continue;
    const double against = std::log(row.change.next / row.change.base) - shift;
    const bool standsOut = (row.change.added() > 0 ? against : -against) > limit;
    const double spread = std::min(2 * std::sqrt(row.base.variance + row.next.variance), wholeNs / 5);
    if (!standsOut || std::abs(row.change.added()) <= spread) row.change.verdict = Verdict::Same;
  }
  return known ? std::optional(std::exp(shift)) : std::nullopt;
}

std::vector<ComparedItem> compareAll(const std::vector<MatchedItem>& rows, const std::vector<double>& units) {
  std::vector<ComparedItem> items;
  items.reserve(rows.size());
  for (const MatchedItem& row : rows) items.push_back(compareItem(row, units));
  std::ranges::stable_sort(items, std::greater(), [](const ComparedItem& row) {
    return std::pair(row.addedNs(), row.change.growth().value_or(1e9));
  });
  return items;
}

// The step's time; else that of the first section's ops; else that of compiling, executing and transferring.
std::pair<std::string, double> overallOf(const Profile& profile, const RunItems& run,
                                         const std::vector<RunItem>& classes, double units) {
  if (run.stepNs) return {"Step time", *run.stepNs};
  double ns = 0;
  for (const RunItem& one : classes) ns += one.value;
  if (profile.report.empty()) return {"Op time", ns / units};
  for (const RoleTotal& total : roleTotalsOf(profile.report)) ns += total.ns;
  return {"Compile, execute and transfer time", ns / units};
}

absl::Status requireRepeats(std::span<const ComparedRun> baselines) {
  const Digest& first = *baselines[0][0];
  for (const ComparedRun& job : baselines) {
    if (job[0]->sourceFormat != first.sourceFormat)
      return errorWithAdvice("the baselines are of different formats, so they are no repeats of one run",
                             "Give repeats of one capture.");
    if (job.size() != baselines[0].size())
      return errorWithAdvice("the baselines have different numbers of ranks, so they are no repeats of one run",
                             "Give a folder with all ranks for each repeat.");
    if (job[0]->totals.rank && first.totals.rank && job[0]->totals.rank != first.totals.rank)
      return errorWithAdvice("the baselines are different ranks of a job, and no repeats of one run",
                             "Compare one rank's file with the same rank's, or the jobs' folders.");
  }
  return absl::OkStatus();
}

// A job goes by its folder.
std::string nameOf(const ComparedRun& job) {
  return job.size() == 1 ? job[0]->totals.file : std::filesystem::path(job[0]->totals.file).parent_path().native();
}

// For each of `jobs`. `digests` and `steps` are of their ranks, job after job.
std::vector<RunItems> itemsOfJobs(std::span<const ComparedRun> jobs, std::span<const Digest* const> digests,
                                  const StepsToCompare& steps, const Comparison& comparison) {
  bool allCounted = true;
  for (size_t run = 0; run < digests.size(); ++run)
    allCounted = allCounted && (steps.runs[run] || (comparison.byClass && digests[run]->totals.executions > 0));
  const auto shared = comparison.by ? sharedOperatorsOf(digests) : absl::flat_hash_set<std::string>();
  std::vector<RunItems> ranks(digests.size());
  for (size_t run = 0; run < ranks.size(); ++run) {
    const std::optional<CountedSteps> counted = allCounted ? steps.runs[run] : std::nullopt;
    ranks[run] = itemsOf(*digests[run], counted);
    if (comparison.by) ranks[run].items = ownerItemsOf(*digests[run], counted, *comparison.by, shared);
  }
  adoptNewerClasses(digests, ranks);
  std::vector<RunItems> runs;
  for (auto next = std::make_move_iterator(ranks.begin()); const ComparedRun& job : jobs) {
    runs.push_back(meanOfRanks({next, next + std::ssize(job)}));
    next += std::ssize(job);
  }
  return runs;
}

Difference changeOfSums(std::span<const std::vector<RunItem>> items, const std::vector<double>& units) {
  std::vector<double> sums(items.size());
  for (size_t run = 0; run < items.size(); ++run) {
    for (const RunItem& item : items[run]) sums[run] += item.value / units[run];
  }
  return changeOf(sums);
}

EnumSet<StepNote> stepNotesOf(std::span<const Digest* const> digests, const StepsToCompare& steps) {
  EnumSet<StepNote> notes;
  notes.insertIf(steps.byMarkers, StepNote::ByMarkers);
  notes.insertIf(steps.reweighted, StepNote::Reweighted);
  for (const Digest* digest : digests)
    notes.insertIf(digest->totals.stepSource == StepSource::Repetition, StepNote::Inferred);
  return notes;
}

}  // namespace

EnumNames<Verdict> namesOf(Verdict /*any*/) {
  using enum Verdict;
  static constexpr auto kNames = std::to_array<EnumName<Verdict>>(
      {{Same, "same"}, {Slower, "slower"}, {Faster, "faster"}, {Added, "added"}, {Removed, "removed"}});
  return kNames;
}

bool Comparison::regressedBy(double percent) const {
  return overall.added() > overall.base * ((percent / 100) + 1e-9) && overall.added() > overall.noise.value_or(0);
}

bool Comparison::fewKernelsMatch() const {
  constexpr double kMostUnmatchedShare = 0.25;
  std::array<double, 2> whole{};
  std::array<double, 2> unmatched{};
  for (const ComparedItem& row : items) {
    if (row.item().kind != Kind::Op || row.item().section != Section::DeviceOps) continue;
    whole = {whole[0] + row.change.base, whole[1] + row.change.next};
    if (row.change.verdict == Verdict::Removed) unmatched[0] += row.change.base;
    if (row.change.verdict == Verdict::Added) unmatched[1] += row.change.next;
  }
  return unmatched[0] > kMostUnmatchedShare * whole[0] && unmatched[1] > kMostUnmatchedShare * whole[1];
}

ShortNames shortNamesOf(const std::vector<const ComparedItem*>& rows) {
  std::vector<std::string_view> names;
  names.reserve(rows.size());
  for (const ComparedItem* row : rows) names.emplace_back(row->item().name);
  return ShortNames(std::move(names));
}

RowChoice chooseRows(std::span<const ComparedItem> rows, size_t most,
                     const std::function<bool(const ComparedItem&)>& wanted) {
  RowChoice choice;
  for (const ComparedItem& row : rows) {
    if (wanted(row)) choice.rows.push_back(&row);
  }
  std::ranges::stable_sort(choice.rows, std::greater(), [](const ComparedItem* row) {
    return std::tuple(row->change.verdict != Verdict::Same, std::abs(row->addedNs()), row->change.next);
  });
  for (; choice.rows.size() > most; choice.rows.pop_back())
    ++(choice.rows.back()->change.verdict == Verdict::Same ? choice.moreSame : choice.moreChanged);
  std::ranges::sort(choice.rows);
  return choice;
}

absl::StatusOr<Comparison> compare(std::span<const ComparedRun> baselines, const ComparedRun& next,
                                   std::optional<GroupBy> by) {
  if (const absl::Status repeats = requireRepeats(baselines); !repeats.ok()) return repeats;
  std::vector<ComparedRun> jobs(baselines.begin(), baselines.end());
  jobs.push_back(next);
  std::vector<const Digest*> digests;
  for (const ComparedRun& job : jobs) digests.insert(digests.end(), job.begin(), job.end());
  if (const absl::Status owners = by ? requireOwners(digests, *by) : absl::OkStatus(); !owners.ok()) return owners;

  Comparison result{.nextFile = nameOf(next),
                    .byClass = !by && !formatsNameOpsAlike(digests[0]->sourceFormat, next[0]->sourceFormat),
                    .by = by,
                    .ranks = {baselines[0].size(), next.size()}};
  for (const ComparedRun& baseline : baselines) result.baselineFiles.push_back(nameOf(baseline));
  if (next[0]->totals.clock.kind == Clock::Kind::Samples && !result.byClass) result.clock.kind = Clock::Kind::Samples;

  preferNewerReadings(digests);
  const StepsToCompare steps = stepsToCompare(digests);
  std::vector<RunItems> runs = itemsOfJobs(jobs, digests, steps, result);
  std::vector<std::vector<RunItem>> items;
  std::vector<std::vector<RunItem>> classes;
  for (RunItems& run : runs) {
    classes.push_back(classItemsOf(run.items));
    items.push_back(result.byClass ? classes.back() : std::move(run.items));
    if (items.back().empty())
      return errorWithAdvice(nameOf(jobs[items.size() - 1]) + " has nothing that can be compared with the other run",
                             "Compare two profiles with ops, or two metric reports.");
  }

  const std::vector<MatchedItem> rows = matchItems(items);

  std::vector<double> units(runs.size(), 1);
  if (std::ranges::all_of(runs, [](const RunItems& run) { return run.units.has_value(); })) {
    result.basis = runs.back().basis;
    std::ranges::transform(runs, units.begin(), [](const RunItems& run) { return *run.units; });
  } else if (const auto inferred = lengthsFromCalls(rows)) {
    result.basis = Basis::Call;
    units = *inferred;
    result.inferredLength = units.back() / units[0];
    scaleFixedOps(rows, units, items);
    std::ranges::transform(items, classes.begin(), classItemsOf);
  }
  if (std::ranges::all_of(steps.runs, [](const auto& counted) { return counted.has_value(); })) {
    result.stepNotes = stepNotesOf(digests, steps);
  } else {
    for (RunItems& run : runs) run.stepNs.reset();
  }
  std::vector<double> overall(runs.size());
  for (size_t run = 0; run < runs.size(); ++run)
    std::tie(result.measure, overall[run]) = overallOf(jobs[run][0]->totals, runs[run], classes[run], units[run]);
  result.overall = changeOf(overall);
  result.items = compareAll(rows, units);
  // An owner is of several classes. And between two devices, the shift that all owners share is the answer.
  for (ComparedItem& row : result.items)
    row.cause = by ? ComparedItem::Cause::Unknown : row.cause;  // Its calls are kernels.
  if (by) result.ofOwners = changeOfSums(items, units);
  if (!by) result.classes = compareAll(matchItems(classes), units);
  if (baselines.size() == 1) result.shift = setShiftApart(result.items, result.overall.base, !by);
  return result;
}

}  // namespace opscope
