#include <filesystem>
#include <map>

#include "app/cli/invocation.h"
#include "app/cli/replaying.h"
#include "model/digest/ranks/run.h"
#include "model/tables/answers/summary_answer.h"

namespace opscope::cli {
namespace {

// Boils each profile down as it is read, so that a thousand fit into memory.
class RankCollector {
 public:
  void operator()(Digest& digest) {
    if (digest.totals.rank && digest.totals.hasTimeAxis()) ranks_.emplace(*digest.totals.rank, rankOf(digest));
    trimToSummary(digest);
  }

  // If the profiles are the ranks of one job.
  std::optional<Run> runOf(const Profiles& profiles) && {
    if (profiles.size() < 2 || ranks_.size() != profiles.size()) return std::nullopt;
    std::vector<Rank> ranks;
    ranks.reserve(ranks_.size());
    for (auto& [number, rank] : ranks_) ranks.push_back(std::move(rank));
    return analyseRun(std::move(ranks));
  }

 private:
  std::map<int64_t, Rank> ranks_;
};

bool namesSeveralFiles(const std::vector<std::string>& paths) {
  std::error_code ignored;
  return paths.size() > 1 || (paths.size() == 1 && std::filesystem::is_directory(paths[0], ignored));
}

// Of several files only the digests were kept, so the profile is read again.
void addPrices(Invocation& invocation, const Capture& profile, Summary& summary) {
  if (!hasRemedies(summary, *profile)) return;
  Capture whole = profile;
  if (profile.digest() != nullptr && !profile.digest()->isFromFile()) {
    const Profiles again =
        load(profile->file, {.format = invocation.value("format"), .derive = invocation.deriveOptions()}).profiles;
    if (profile->indexInFile < again.size()) whole = again[profile->indexInFile];
  }
  if (const std::optional<Replays> replays = replaysOf(invocation, whole)) priceFindings(*replays, summary);
}

void run(Invocation& invocation) {
  constexpr size_t kRowsForPeople = 10;
  const std::optional<size_t> top = invocation.count("top");
  const bool prices = invocation.isSet("replay");
  if (prices && invocation.needsSlices())
    invocation.fail("--replay is of whole profiles, so it takes no --range, --step or --tracks");
  RankCollector collector;
  LoadOptions options;
  if (!invocation.needsSlices() && !invocation.isSet("merge") && namesSeveralFiles(invocation.paths()))
    options = {.asDigests = true, .onDigest = std::ref(collector)};
  const Profiles profiles = invocation.load(invocation.paths(), options);
  const std::optional<Run> job = std::move(collector).runOf(profiles);
  const std::optional<Replays> ofJob = prices && job ? replaysOf(invocation, *job) : std::nullopt;
  const auto summaryOf = [&](const Capture& profile) {
    const Scope scope = invocation.scopeIn(*profile);
    Summary summary = summarise(profile, scope);
    if (profile.job() && !scope.range) addStraggler(*profile.job(), summary.findings);
    if (job) addStraggler(*job, summary.findings);
    if (ofJob) priceFindings(*ofJob, summary);
    if (prices && !job) addPrices(invocation, profile, summary);
    return summary;
  };
  if (invocation.isSet("json") && !profiles.empty()) return invocation.print(summaryJson(profiles, summaryOf, top));
  for (const auto& profile : profiles) {
    invocation.print((profile == profiles[0] ? "" : "\n") +
                     summaryText(*profile, summaryOf(profile), top.value_or(kRowsForPeople)));
  }
}

}  // namespace

Subcommand summaryCommand() {
  return {"summary", "Shows steps, device time, classes and the most costly ops.",
          "opscope summary trace.json.gz --top 5",
          QList<QCommandLineOption>{{"json", "Write JSON, in nanoseconds."},
                                    {"replay", "Price the findings: replay the run without each."},
                                    {"top", "Only the first N ops and categories (for text, 10 unless given).", "N"}} +
              Invocation::scopeOptions(),
          run};
}

}  // namespace opscope::cli
