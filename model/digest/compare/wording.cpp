#include "model/digest/compare/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

std::string signedPercent(double share) { return (share < 0 ? "−" : "+") + formatPercent(std::abs(share)); }

// "−9.4% faster" would be a double negative.
std::string withDirection(std::string amount, const Difference& change) {
  constexpr std::string_view kMinus = "−";
  if (change.verdict == Verdict::Same && change.noise) return amount + ", within the noise";
  if (change.added() > 0) return amount + " slower";
  for (size_t at = amount.find(kMinus); at != std::string::npos; at = amount.find(kMinus))
    amount.erase(at, kMinus.size());
  return amount + " faster";
}

}  // namespace

std::string formatFigure(const Comparison& comparison, double value, Unit unit) {
  return unit == Unit::Nanoseconds ? comparison.clock.format(value) : formatValue(value, unit);
}

std::string formatChange(const Comparison& comparison, const Difference& change, Unit unit) {
  if (change.added() == 0) return "0";
  const std::string amount =
      (change.added() < 0 ? "−" : "+") + formatFigure(comparison, std::abs(change.added()), unit);
  const auto growth = change.growth();
  if (!growth || change.verdict == Verdict::Removed) return amount;
  return fmt::format("{} ({})", amount, *growth >= 2 ? "×" + formatSignificant(*growth + 1) : signedPercent(*growth));
}

std::string verdictText(const Difference& change, Unit unit) {
  if (unit != Unit::Nanoseconds && change.verdict == Verdict::Slower) return "higher";
  return unit != Unit::Nanoseconds && change.verdict == Verdict::Faster ? "lower" : std::string(idOf(change.verdict));
}

std::string causeText(const ComparedItem& row) {
  using Cause = ComparedItem::Cause;
  const bool grew = row.change.verdict == Verdict::Slower;
  if ((!grew && row.change.verdict != Verdict::Faster) || row.cause == Cause::Unknown) return {};
  const std::string count = grew ? "more" : "fewer";
  const std::string length =
      row.item().unit == Unit::Nanoseconds ? (grew ? "slower" : "faster") : (grew ? "larger" : "smaller");
  return (row.cause == Cause::Both ? count + ", " + length : (row.cause == Cause::Calls ? count : length)) + " calls";
}

std::string verdictWithCause(const ComparedItem& row) {
  const std::string cause = causeText(row);
  const std::string verdict = verdictText(row.change, row.item().unit);
  if (cause.empty()) return verdict;
  return cause.find(verdict) != std::string::npos ? cause : verdict + ": " + cause;
}

std::string remainderText(const RowChoice& choice) {
  std::vector<std::string> parts;
  if (choice.moreChanged > 0) parts.push_back(formatCount(choice.moreChanged) + " that changed by less");
  if (choice.moreSame > 0) parts.push_back(formatCount(choice.moreSame) + " that stayed the same");
  return parts.empty() ? "" : fmt::format("Not listed: {}.", fmt::join(parts, ", and "));
}

const ComparedItem* peakInPlaceOfTime(const Comparison& comparison) {
  if (comparison.overall.base != 0 || comparison.overall.next != 0) return nullptr;
  const ComparedItem* highest = nullptr;
  for (const ComparedItem& row : comparison.items) {
    if (row.item().unit == Unit::Bytes && row.item().name.starts_with("Peak of ") &&
        (highest == nullptr || row.change.next > highest->change.next))
      highest = &row;
  }
  return highest;
}

std::string overallVerdictText(const Comparison& comparison) {
  const Difference& change = comparison.overall;
  return change.added() == 0 ? "the same" : withDirection(signedPercent(change.growth().value_or(1)), change);
}

std::string basisText(const Comparison& comparison) {
  if (comparison.basis == Basis::Run) return "in the whole run";
  return comparison.basis == Basis::Call ? "per call of a typical op" : fmt::format("per {}", idOf(comparison.basis));
}

std::string headlineOf(const Comparison& comparison) {
  if (const ComparedItem* peak = peakInPlaceOfTime(comparison)) {
    return fmt::format("{}: {} to {}, {}", printable(peak->item().name), formatBytes(peak->change.base),
                       formatBytes(peak->change.next), formatChange(comparison, peak->change, Unit::Bytes));
  }

  const Difference& change = comparison.overall;
  const auto shown = [&](double ns) { return formatFigure(comparison, ns, Unit::Nanoseconds); };
  if (change.added() == 0) return fmt::format("{}: the same, {}", comparison.measure, shown(change.base));
  return fmt::format("{}: {} to {}, {}", comparison.measure, shown(change.base), shown(change.next),
                     withDirection(formatChange(comparison, change, Unit::Nanoseconds), change));
}

std::vector<std::string> caveatsOf(const Comparison& comparison) {
  std::vector<std::string> caveats = {
      fmt::format("Figures are {}{}.", basisText(comparison),
                  comparison.byClass ? ", and by class, since the formats differ" : "")};
  if (comparison.inferredLength != 1) {
    caveats[0] += fmt::format(" No steps are marked; by its calls, the new run is taken to be {} times as long.",
                              formatSignificant(comparison.inferredLength));
  }
  if (const auto [base, next] = comparison.ranks; base > 1 || next > 1) {
    caveats[0] += fmt::format(
        " They are means over {}, and the step time is the slowest rank's.",
        base == next ? fmt::format("{} ranks", base) : fmt::format("the ranks, {} and then {}", base, next));
  }
  if (const auto& sum = comparison.ofOwners) {
    caveats[0] += fmt::format(" Rows are {} time by {}, {} and then {} in all.",
                              comparison.items[0].item().section == Section::DeviceOps ? "device" : "host",
                              *comparison.by == GroupBy::Shape ? "operator and shape" : idOf(*comparison.by),
                              comparison.clock.format(sum->base), comparison.clock.format(sum->next));
  }
  const auto note = [&](StepNote about, const char* text) {
    if (comparison.stepNotes.contains(about)) caveats[0] += text;
  };
  note(StepNote::Inferred, " The steps are inferred from repetition.");
  note(StepNote::ByMarkers,
       " A digest of version 1 has only the lengths of the step markers, so those are compared; make it again to "
       "compare elapsed times.");
  note(StepNote::Reweighted,
       " Prefill and decode steps count in the baseline's proportions, and only if all runs have them.");
  if (const auto noise = comparison.overall.noise) {
    caveats.push_back(fmt::format("The noise is ±{}: the 95% prediction interval of {} baseline runs.",
                                  formatFigure(comparison, *noise, Unit::Nanoseconds),
                                  comparison.baselineFiles.size()));
    return caveats;
  }
  caveats.emplace_back("Run-to-run noise is unknown with a single baseline; give several repeats to measure it.");
  if (const auto shift = comparison.shift; shift && std::abs(*shift - 1) >= 0.02) {
    caveats.push_back(
        fmt::format("All ops share a shift of {}, as another machine or load would cause; only those that stand out "
                    "from it count as changed.",
                    signedPercent(*shift - 1)));
  }
  return caveats;
}

}  // namespace opscope
