#include "model/session/replays.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/analysis/path/caveats.h"
#include "model/digest/ranks/run.h"

namespace opscope {
namespace {

using Target = Change::Target;

// A device idles for several reasons. The remedy is for the largest, unless no change reaches that.
std::optional<Change> remedyForIdling(const IdleTimes& idle) {
  const double most = std::max({idle.hostNs, idle.syncNs, idle.gapNs, idle.unknownNs});
  if (most == idle.hostNs) return Change{.target = Target::Host};
  return most == idle.syncNs ? std::optional(Change{.target = Target::Sync, .pattern = "."}) : std::nullopt;
}

std::optional<Change> remedyFor(const Finding& finding, const Summary& summary, const Profile& profile,
                                int64_t straggler) {
  if (finding.id == "input-bound") return withoutInput(profile);
  if (finding.id == "exposed-comm") return Change{.target = Target::Class, .opClass = OpClass::Comm};
  if (finding.id == "copy-bound") return Change{.target = Target::Class, .opClass = OpClass::Copy};
  if (finding.id == "straggler") return Change{.target = Target::Rank, .rank = straggler};
  return finding.id == "device-idle" && summary.idle ? remedyForIdling(*summary.idle) : std::nullopt;
}

}  // namespace

std::string Replays::textOf(const Prediction& prediction) const {
  if (prediction.predictedText() == prediction.measuredText())
    return fmt::format("{} still takes about {}", subject(), prediction.measuredText());
  return fmt::format("{} takes about {} instead of {}", subject(), prediction.predictedText(),
                     prediction.measuredText());
}

std::vector<std::string> Replays::caveatsWith(const Prediction& prediction) const {
  std::vector<std::string> all = caveats;
  all.insert(all.end(), prediction.caveats.begin(), prediction.caveats.end());
  return all;
}

absl::StatusOr<Replays> replaysOf(std::shared_ptr<const Profile> profile, const Run* run, size_t mostOps) {
  absl::StatusOr<PathGraph> graph = pathGraphOf(*profile);
  if (!graph.ok()) return graph.status();
  Replays replays{std::move(profile), *std::move(graph)};
  replays.path = criticalPathOf(replays.graph, mostOps);
  replays.caveats = caveatsOf(replays.graph, replays.path);
  if (run != nullptr && run->straggler) replays.straggler = run->ranks[run->straggler->index].number;
  return replays;
}

bool hasRemedies(const Summary& summary, const Profile& profile) {
  return std::ranges::any_of(summary.findings,
                             [&](const Finding& one) { return remedyFor(one, summary, profile, 0).has_value(); });
}

void priceFindings(const Replays& replays, Summary& summary) {
  for (Finding& finding : summary.findings) {
    const std::optional<Change> remedy = remedyFor(finding, summary, *replays.profile, replays.straggler.value_or(0));
    if (!remedy) continue;
    const absl::StatusOr<Prediction> prediction = replays.predict({&*remedy, 1});
    if (!prediction.ok()) continue;
    std::string text = fmt::format("Without this, {} (replayed: {}).", replays.textOf(*prediction),
                                   titleOf(*remedy, *replays.profile));
    for (const std::string& caveat : replays.caveatsWith(*prediction)) text += ' ' + caveat;
    finding.price = {spellingOf(*remedy), prediction->measuredNs, prediction->predictedNs, std::move(text)};
  }
}

}  // namespace opscope
