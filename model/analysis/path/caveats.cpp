#include "model/analysis/path/caveats.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/producers/profilers.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

constexpr double kNotableUnexplainedShare = 0.05;

bool hostIsThePath(const CriticalPath& path) { return path.mean.kinds.hostNs() > path.mean.kinds.wholeNs() / 2; }

std::string hostText(const Profile& profile) {
  return fmt::format("The profiler slows the host{}; the real gain is smaller.",
                     isFromPyTorch(profile) ? ", most with with_stack=True" : "");
}

}  // namespace

std::vector<std::string> caveatsOf(const PathGraph& graph, const CriticalPath& path) {
  const Profile& profile = *graph.profile;
  const PathGraph::Basis& basis = graph.basis;
  const KindTimes& kinds = path.mean.kinds;
  std::vector<std::string> caveats;
  if (kinds[PathKind::Unexplained] > kNotableUnexplainedShare * kinds.wholeNs()) {
    caveats.push_back(fmt::format("{} of the {} waits for something that is not in this trace; it is held fixed.",
                                  formatPercent(kinds[PathKind::Unexplained] / kinds.wholeNs()),
                                  profile.steps.empty() ? "run" : "step"));
  }
  if (basis.partialCollectives > 0) {
    caveats.emplace_back(
        basis.matchedCollectives + basis.droppedCollectives == 0
            ? "Communication includes waiting for ranks that are not here, so its gain is an upper bound."
            : "Some communication includes waiting for ranks that are not here, or for calls that could not be paired, "
              "so its gain is an upper bound.");
  }
  if (basis.guessedWaits > 0) {
    const bool canRecord = profile.streamWaits.empty() && isFromPyTorch(profile);
    caveats.push_back(
        fmt::format("Waits between streams are inferred.{}",
                    canRecord ? " Record them with _ExperimentalConfig(enable_cuda_sync_events=True)." : ""));
  }
  if (basis.unrecordedSyncs > 0)
    caveats.emplace_back(
        "The host's waits for the device are inferred from their times, since this trace records none.");
  if (basis.guessedThreadWaits > 0)
    caveats.emplace_back("Waits between threads are inferred from their times, since no trace records them.");
  if (basis.unlaunchedWork > 0) {
    caveats.push_back(fmt::format(
        "The launch of {} is not recorded. Such work only follows its stream's order, and does not move with the host.",
        countOf(basis.unlaunchedWork, "device op")));
  }
  if (basis.cycles > 0) {
    caveats.push_back(
        fmt::format("The recorded times contradict each other: {} would wait in a cycle. Each is held fixed instead.",
                    countOf(basis.cycles, "call")));
  }
  if (hostIsThePath(path) && profile.sections.contains(Section::DeviceOps)) caveats.push_back(hostText(profile));
  return caveats;
}

std::vector<std::string> caveatsOf(const PathGraph& graph, const CriticalPath& path, std::span<const Match> matches) {
  std::vector<std::string> caveats;
  if (graph.basis.commOverlapsCompute && std::ranges::any_of(matches, &Match::communicates))
    caveats.emplace_back("Kernels that share the device slow each other, which is not modelled.");
  if (std::ranges::any_of(matches, [](const Match& one) { return one.change.target == Change::Target::Sync; }))
    caveats.emplace_back("This assumes that the host does not need the value.");
  const auto speedsUpCalls = [](const Match& one) {
    return one.change.target == Change::Target::Host || one.change.target == Change::Target::Launch;
  };
  const bool saidAlready = hostIsThePath(path) && graph.profile->sections.contains(Section::DeviceOps);
  if (!saidAlready && std::ranges::any_of(matches, speedsUpCalls)) caveats.push_back(hostText(*graph.profile));
  return caveats;
}

}  // namespace opscope
