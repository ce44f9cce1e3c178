#include "model/analysis/ops/breakdown.h"

#include <algorithm>
#include <map>

namespace opscope {
namespace {

using Shares = std::map<std::pair<std::string, Side>, Share>;

void add(Shares& shares, std::string_view name, Side side, OpClass opClass, double selfNs) {
  Share& share = shares[{std::string(name), side}];
  share.name = name;
  share.side = side;
  share.selfNs += selfNs;
  share.byClassNs[static_cast<size_t>(opClass)] += selfNs;
}

std::vector<Share> largestFirst(const Shares& shares) {
  std::vector<Share> sorted;
  for (const auto& [key, share] : shares) sorted.push_back(share);
  std::ranges::stable_sort(sorted, std::greater(), &Share::selfNs);
  return sorted;
}

void addPhases(const Profile& profile, const OpRow& row, Breakdown& breakdown) {
  for (MeasureId id = 0; id < row.measures.size(); ++id) {
    if (!profile.measures[id].isPhase()) continue;
    breakdown.phaseNs.resize(row.measures.size());
    breakdown.phaseNs[id] += row.measures[id].sum;
    if (profile.measures[id].kind != Measure::Kind::Work) breakdown.overheadNs += row.measures[id].sum;
  }
}

}  // namespace

Share& Share::operator+=(const Share& other) {
  selfNs += other.selfNs;
  std::ranges::transform(byClassNs, other.byClassNs, byClassNs.begin(), std::plus());
  return *this;
}

Breakdown breakdownOf(const Profile& profile, const std::vector<OpRow>& ops) {
  Breakdown breakdown;
  Shares classes;
  Shares categories;
  // A device's spans lie over its work and the gaps in it, so beside other rows they are of no class.
  const auto isSpan = [](const OpRow& row) { return row.section == Section::DeviceSpans; };
  const bool onlySpans = std::ranges::all_of(ops, isSpan);
  for (const OpRow& row : ops) {
    const Op& op = profile.ops[row.op];
    breakdown.selfNs += row.selfNs;
    breakdown.calls += row.count;
    breakdown.guessedClasses = breakdown.guessedClasses || op.traits.contains(Trait::GuessedClass);
    addPhases(profile, row, breakdown);
    for (const OpClass opClass : kOpClasses) {
      const double selfNs = row.selfByClassNs[static_cast<size_t>(opClass)];
      if (selfNs == 0 && opClass != op.opClass) continue;
      if (onlySpans || !isSpan(row)) add(classes, idOf(opClass), row.side, opClass, selfNs);
      add(categories, op.category, row.side, opClass, selfNs);
    }
    if (op.origin().program.empty() && !op.traits.contains(Trait::Rematerialised)) continue;
    const auto ifHas = [&](Trait trait) { return op.traits.contains(trait) ? row.selfNs : 0; };
    breakdown.rematerialisedNs = breakdown.rematerialisedNs.value_or(0) + ifHas(Trait::Rematerialised);
    breakdown.offDutyNs = breakdown.offDutyNs.value_or(0) + ifHas(Trait::OffDuty);
  }
  breakdown.classes = largestFirst(classes);
  breakdown.categories = largestFirst(categories);
  return breakdown;
}

std::optional<double> overheadShareOf(const Profile& profile, const OpRow& row) {
  Breakdown own;
  addPhases(profile, row, own);
  return own.phaseNs.empty() || row.selfNs <= 0 ? std::nullopt : std::optional(own.overheadNs / row.selfNs);
}

OpReport opReport(const Profile& profile, const Scope& scope, Section section, const Grouping& by) {
  OpReport report{section, by, opStatistics(profile, scope, {.sections = {section}, .by = by, .withLaunched = true})};
  report.breakdown = by == GroupBy::Name
                         ? breakdownOf(profile, report.rows)
                         : breakdownOf(profile, opStatistics(profile, scope, {{section}, GroupBy::Name, false}));
  if (section != Section::DeviceOps) return report;
  if (const auto devices = deviceActivity(profile, scope); !devices.empty()) report.devices = sumOf(devices);
  return report;
}

OpReport firstOpReport(const Profile& profile, const Scope& scope, std::optional<Section> preferred,
                       const Grouping& by) {
  std::vector<Section> available = sectionsOf(profile, scope.tracks);
  if (scope.range || !scope.filter.empty()) {
    EnumSet<Section> present;
    const ScopedSlices scoped(profile, scope);
    scoped.forEach([&](SliceId slice) { present.insert(profile.opOf(slice).section); });
    for (const Aggregate& one : profile.aggregates) {
      present.insertIf(scoped.includesAggregates() && scoped.passesOp(one.op), profile.ops[one.op].section);
    }
    std::erase_if(available, [&](Section section) { return !present.contains(section); });
  }
  Section section = preferred.value_or(Section::HostOps);
  if (!available.empty() && (!preferred || std::ranges::find(available, section) == available.end()))
    section = available[0];
  OpReport report = opReport(profile, scope, section, by);
  report.available = std::move(available);
  return report;
}

std::vector<Section> sectionsOf(const Profile& profile, const std::vector<TrackId>& tracks) {
  EnumSet<Section> present = tracks.empty() ? profile.sections : EnumSet<Section>();
  for (const TrackId track : tracks) present.merge(profile.tracks[track].sections);
  std::vector<Section> sections;
  std::ranges::copy_if(kListedSections, std::back_inserter(sections),
                       [&](Section one) { return present.contains(one); });
  return sections;
}

}  // namespace opscope
