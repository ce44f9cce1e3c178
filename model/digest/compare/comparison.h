#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <memory>

#include "model/digest/compare/jobs.h"
#include "model/digest/compare/run_items.h"
#include "model/text/short_names.h"

// docs/comparing.md states the method.
namespace opscope {

enum class Verdict : uint8_t { Same, Slower, Faster, Added, Removed };
EnumNames<Verdict> namesOf(Verdict any);

// A figure in the baseline, as the mean of its repeats, and in the new run.
struct Difference {
  double base = 0;
  double next = 0;
  std::optional<double> noise;  // How far from `base` a further repeat may fall. Unknown with a single baseline.
  Verdict verdict = Verdict::Same;

  double added() const { return next - base; }
  std::optional<double> growth() const { return base > 0 ? std::optional(added() / base) : std::nullopt; }
};

struct ComparedItem {
  // Which of the two explains three quarters of the change.
  enum class Cause : uint8_t { Unknown, Calls, Length, Both };

  RunItem base;  // Its value and calls are divided by the basis; its lengths are of all repeats.
  RunItem next;
  Difference change;
  Cause cause = Cause::Unknown;

  // The new run's, if that has it.
  const RunItem& item() const { return change.verdict == Verdict::Removed ? base : next; }
  double addedNs() const { return item().unit == Unit::Nanoseconds ? change.added() : 0; }
};

// What a reader should know of the steps that were compared.
enum class StepNote : uint8_t { Inferred, ByMarkers, Reweighted };

struct Comparison {
  Basis basis = Basis::Run;
  EnumSet<StepNote> stepNotes;
  std::vector<std::string> baselineFiles;
  std::string nextFile;
  bool byClass = false;                  // The formats differ.
  std::optional<GroupBy> by;             // The items are owners, and not ops.
  std::optional<Difference> ofOwners;    // Their sum.
  std::array<size_t, 2> ranks = {1, 1};  // Of the first baseline, and of the new run.
  Clock clock;                           // For its kind, which says how to show times.
  std::string measure;                   // What `overall` is: "Step time".
  Difference overall;
  double inferredLength = 1;          // Of the new run over the baseline's, where only their calls tell.
  std::optional<double> shift;        // With a single baseline: the factor by which a typical op's calls got longer.
  std::vector<ComparedItem> items;    // The largest added time first.
  std::vector<ComparedItem> classes;  // Likewise.

  // It grew by over `percent`, and by more than the noise where that is known.
  bool regressedBy(double percent) const;
  // Whether much of the device's time is in kernels that only one side has, as between two makers' devices.
  bool fewKernelsMatch() const;
};

// They tell those rows apart.
ShortNames shortNamesOf(const std::vector<const ComparedItem*>& rows);

struct RowChoice {
  std::vector<const ComparedItem*> rows;  // In their own order.
  int64_t moreChanged = 0;                // Of those that are left out.
  int64_t moreSame = 0;
};

// The `most` wanted rows that moved the most either way. Those that changed go before those within the noise.
RowChoice chooseRows(std::span<const ComparedItem> rows, size_t most,
                     const std::function<bool(const ComparedItem&)>& wanted);

// Fails if the baselines are not of one format, or the runs have nothing to compare. `by` is one of kOwnerGroupings.
absl::StatusOr<Comparison> compare(std::span<const ComparedRun> baselines, const ComparedRun& next,
                                   std::optional<GroupBy> by = {});

}  // namespace opscope
