#include <fmt/format.h>

#include <algorithm>

#include "model/digest/ranks/run.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"

namespace opscope {

using Alignment = RankResult::Alignment;

EnumNames<RankResult::Alignment> namesOf(RankResult::Alignment /*any*/) {
  using enum RankResult::Alignment;
  static constexpr auto kNames = std::to_array<EnumName<RankResult::Alignment>>(
      {{Start, "start"}, {BaseTime, "base-time"}, {Collectives, "collectives"}});
  return kNames;
}

std::string alignmentText(const Run& run) {
  const auto refined = std::ranges::count(run.results, Alignment::Collectives, &RankResult::alignment);
  const bool dated = std::ranges::all_of(run.ranks, [](const Rank& rank) { return rank.clock.epochNs.has_value(); });
  if (refined == 0) {
    return dated ? "Clocks are aligned by base time alone, since no collectives match."
                 : "Clocks are not aligned: base times and matching collectives are lacking, so each rank starts at 0.";
  }
  const std::string rest =
      refined < std::ssize(run.ranks) ? fmt::format(" ({} of {} ranks)", refined, run.ranks.size()) : "";
  return fmt::format("Clocks are aligned by {}{}{}.", dated ? "base time, refined by " : "",
                     countOf(run.matchedCollectives, "matching collective"), rest);
}

std::string noStragglerText(const Run& run) {
  return run.matchedCollectives == 0 ? "No collective matches between ranks, so a late one cannot be told."
                                     : "No rank keeps the others waiting for a tenth of the step in most steps.";
}

std::optional<Finding> stragglerFinding(const Run& run) {
  if (!run.straggler) return std::nullopt;
  const RankResult& result = run.results[run.straggler->index];
  const auto& doing = run.straggler->doing;
  const std::string lateness =
      result.matchedSteps > 1 ? fmt::format("It is late in {} of {}, by {} on average.", formatCount(result.lateSteps),
                                            countOf(result.matchedSteps, "step"), formatDuration(result.lateNs))
                              : fmt::format("It is late by {}.", formatDuration(result.lateNs));
  return Finding{"straggler",
                 fmt::format("Rank {} keeps the others waiting", run.ranks[run.straggler->index].number),
                 fmt::format("{} {}", lateness,
                             doing ? fmt::format("It spends {} more of a step in {} than the others do.",
                                                 formatDuration(doing->ns), quotedName(doing->name))
                                   : "No single op explains it: the time is spread thin, or lies outside any op."),
                 "See whether it has more data or work than the others; if not, move it to another machine.",
                 result.lateNs * static_cast<double>(result.matchedSteps),
                 {.place = Evidence::Place::Ranks},
                 result.lateSteps,
                 run.ranks[run.straggler->index].hasSteps() ? std::optional(result.lateNs) : std::nullopt};
}

void addStraggler(const Run& run, std::vector<Finding>& findings) {
  if (auto finding = stragglerFinding(run)) findings.insert(findings.begin(), *std::move(finding));
  std::ranges::stable_sort(findings, std::greater(), &Finding::costNs);
}

}  // namespace opscope
