#include "model/import/chrome/merged_ranks.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

using Role = Link::Role;

// SGLang puts "[TP01-DP00-PP02-EP01] " before each pid. Its tensor-parallel ranks start again in each stage and
// replica.
void readSglangLabels(Processes& processes) {
  static const RE2 kLabel(R"(\[TP(\d{1,9})(?:-DP(\d{1,9}))?(?:-PP(\d{1,9}))?(?:-EP\d+)?\] ?(.*))");
  using Place = std::tuple<int64_t, int64_t, int64_t>;
  std::map<Place, std::vector<Process*>> places;
  std::set<int64_t> shards;
  for (auto& [pid, process] : processes.all()) {
    int64_t shard = 0;
    std::string replica;
    std::string stage;
    if (!RE2::FullMatch(pid, kLabel, &shard, &replica, &stage, &process.pid)) continue;
    shards.insert(shard);
    places[{parseNumber<int64_t>(replica).value_or(0), parseNumber<int64_t>(stage).value_or(0), shard}].push_back(
        &process);
  }
  int64_t next = 0;
  for (const auto& [place, members] : places) {
    const int64_t rank = shards.size() == places.size() ? std::get<2>(place) : next++;
    for (Process* process : members) process->rank = rank;
  }
}

// Takes "RANK 3 - " or "[rank3] " off the start of the text. Further in, as in "trainer (rank 3)", the label stays.
std::optional<int64_t> takeRank(std::string& text) {
  static const RE2 kAtStart(R"((?i)^[\[(]?rank[-_ :=]*(\d{1,9})[\])]?[-_ :/|]*)");
  static const RE2 kInside(R"((?i)[^a-z]rank[-_ :=]*(\d{1,9}))");
  int64_t rank = 0;
  if (!RE2::PartialMatch(text, kAtStart, &rank))
    return RE2::PartialMatch(text, kInside, &rank) ? std::optional(rank) : std::nullopt;
  RE2::Replace(&text, kAtStart, "");
  return rank;
}

// Ascend's tool adds "_3" to the name of each process.
std::optional<int64_t> takeSuffix(std::string& name) {
  const auto rank = parseNumber<uint32_t>(afterLast(name, "_"));
  if (!rank || !contains(name, "_")) return std::nullopt;
  name.erase(name.rfind('_'));
  return *rank;
}

// For the processes all of whose slices have one `rank` among their arguments, as TraceLens writes them.
absl::flat_hash_map<const Process*, int32_t> ranksInArguments(Processes& processes) {
  absl::flat_hash_map<const Process*, int32_t> ranks;
  for (const Thread& thread : processes.threads()) {
    if (!thread.rankArgument) continue;
    int32_t& rank = ranks.try_emplace(thread.process, *thread.rankArgument).first->second;
    if (rank != *thread.rankArgument) rank = Event::kNoRank;
  }
  absl::erase_if(ranks, [](const auto& entry) { return entry.second == Event::kNoRank; });
  return ranks;
}

template <typename Visit>
void forEachKey(Thread& thread, Visit visit) {
  for (Link& link : thread.draft->links) visit(link.key, link.role);
  for (FlowPoint& point : thread.draft->flowPoints) visit(point.key, point.role);
}

// The processes that launch work and those that do it, and whose is whose.
class Launchers {
 public:
  explicit Launchers(Processes& processes) : processes_(processes) {
    for (Thread& thread : processes.threads()) {
      Extent& extent = extents_[thread.process];
      extent = {std::min(extent.first, thread.firstOffset), std::max(extent.last, thread.lastOffset)};
      // A negative pid is the profiler's own.
      if (!thread.process->pid.starts_with('-') && has(thread, Role::Launch)) hosts_.push_back(thread.process);
      if (thread.onDevice && has(thread, Role::Launched)) devices_.push_back(thread.process);
    }
    for (std::vector<Process*>* list : {&hosts_, &devices_}) {
      std::ranges::sort(*list, {}, [&](const Process* one) { return extents_.at(one).first; });
      list->erase(std::unique(list->begin(), list->end()), list->end());
    }
  }

  size_t keepApart() {
    const auto hasRank = [](const Process* process) { return process->rank.has_value(); };
    if (hosts_.size() < 2 && std::ranges::none_of(hosts_, hasRank)) return 0;
    if (!std::ranges::all_of(hosts_, hasRank) || !std::ranges::all_of(devices_, hasRank)) {
      const bool idsRepeat = indexLaunches();
      if (!idsRepeat && std::ranges::none_of(hosts_, hasRank) && std::ranges::none_of(devices_, hasRank)) return 0;
      const Pairs pairs = idsRepeat ? pairsByPlace() : pairsByIds();
      if (idsRepeat && !pairs.empty() && std::ranges::none_of(hosts_, hasRank) &&
          std::ranges::none_of(devices_, hasRank)) {
        for (size_t index = 0; index < hosts_.size(); ++index) hosts_[index]->rank = static_cast<int64_t>(index);
      }
      for (const auto& [device, host] : pairs) {
        if (!device->rank) device->rank = host->rank;
        if (!host->rank) host->rank = device->rank;
      }
    }
    return rekeyLaunches();
  }

 private:
  struct Extent {
    uint64_t first = UINT64_MAX;
    uint64_t last = 0;
  };
  using Pairs = std::vector<std::pair<Process*, Process*>>;  // A device, and its host.

  static bool has(const Thread& thread, Role role) {
    return std::ranges::any_of(thread.draft->links, [&](const Link& link) { return link.role == role; }) ||
           std::ranges::any_of(thread.draft->flowPoints, [&](const FlowPoint& point) { return point.role == role; });
  }

  // True if two processes use one id.
  bool indexLaunches() {
    bool repeats = false;
    for (Thread& thread : processes_.threads()) {
      if (thread.process->pid.starts_with('-')) continue;
      forEachKey(thread, [&](uint64_t key, Role role) {
        if (role != Role::Launch) return;
        Process*& host = hostOfKey_.try_emplace(key, thread.process).first->second;
        if (host != thread.process) host = nullptr;
        repeats = repeats || host == nullptr;
      });
    }
    return repeats;
  }

  // Of the devices that serve one host.
  Pairs pairsByIds() {
    absl::flat_hash_map<Process*, Process*> hostOf;
    for (Thread& thread : processes_.threads()) {
      forEachKey(thread, [&](uint64_t key, Role role) {
        const auto launch = role == Role::Launched ? hostOfKey_.find(key) : hostOfKey_.end();
        if (launch == hostOfKey_.end()) return;
        Process*& host = hostOf.try_emplace(thread.process, launch->second).first->second;
        if (host != launch->second) host = nullptr;
      });
    }
    Pairs pairs;
    for (Process* device : devices_) {
      if (Process* host = hostOf[device]) pairs.emplace_back(device, host);
    }
    return pairs;
  }

  // Where whole traces stand one after the other, a device follows its host. Nothing if the file is not like that.
  Pairs pairsByPlace() const {
    const auto firstOf = [&](const Process* process) { return extents_.at(process).first; };
    Pairs pairs;
    absl::flat_hash_set<const Process*> paired;
    for (Process* device : devices_) {
      const auto next = std::ranges::upper_bound(hosts_, firstOf(device), {}, firstOf);
      if (next == hosts_.begin()) return {};
      if (next != hosts_.end() && std::max(extents_.at(device).last, extents_.at(next[-1]).last) > firstOf(*next))
        return {};
      paired.insert(pairs.emplace_back(device, next[-1]).second);
    }
    return paired.size() == hosts_.size() ? pairs : Pairs();
  }

  // An id belongs to the rank of its process, or without a rank, to the one process that launches it.
  size_t rekeyLaunches() {
    const auto keyIn = [](const Process& process, uint64_t key) {
      return process.rank ? absl::HashOf(*process.rank, key) : absl::HashOf(&process, key);
    };
    size_t untied = 0;
    for (Thread& thread : processes_.threads()) {
      forEachKey(thread, [&](uint64_t& key, Role role) {
        if (Link::isOfFlow(role)) return;
        const Process* owner = thread.process;
        if (const auto launch = hostOfKey_.find(key); role != Role::Launch && launch != hostOfKey_.end()) {
          const bool byRank = owner->rank && (launch->second == nullptr || launch->second->rank);
          if (!byRank && launch->second != nullptr) owner = launch->second;
          untied += role == Role::Launched && !byRank && launch->second == nullptr ? 1 : 0;
        }
        key = keyIn(*owner, key);
      });
    }
    return untied;
  }

  Processes& processes_;
  absl::flat_hash_map<const Process*, Extent> extents_;  // In the file.
  std::vector<Process*> hosts_;                          // Both in file order.
  std::vector<Process*> devices_;
  absl::flat_hash_map<uint64_t, Process*> hostOfKey_;  // Null where several have it.
};

// A flow may lead from one rank to another, so only an id that starts flows in several ranks is made each one's own.
void rekeyFlows(Processes& processes) {
  absl::flat_hash_map<uint64_t, std::optional<int64_t>> starters;
  for (Thread& thread : processes.threads()) {
    if (!thread.process->rank) continue;
    forEachKey(thread, [&](uint64_t key, Role role) {
      if (role != Role::Out) return;
      std::optional<int64_t>& rank = starters.try_emplace(key, thread.process->rank).first->second;
      if (rank != thread.process->rank) rank.reset();
    });
  }
  if (starters.empty()) return;
  for (Thread& thread : processes.threads()) {
    forEachKey(thread, [&](uint64_t& key, Role role) {
      const auto starter = Link::isOfFlow(role) ? starters.find(key) : starters.end();
      if (starter != starters.end() && !starter->second) key = absl::HashOf(thread.process->rank, key);
    });
  }
}

}  // namespace

void readRankLabels(Processes& processes) {
  readSglangLabels(processes);
  const auto inArguments = ranksInArguments(processes);
  const bool suffixed = std::ranges::any_of(
      processes.all(), [](const auto& entry) { return entry.second.name.starts_with("Ascend Hardware_"); });
  std::vector<std::pair<Process*, Process>> labelled;
  std::set<int64_t> ranks;
  for (auto& [pid, process] : processes.all()) {
    Process plain = process;
    const auto argument = inArguments.find(&process);
    for (const std::optional<int64_t> rank :
         {takeRank(plain.pid), takeRank(plain.name), takeRank(plain.labels),
          suffixed ? takeSuffix(plain.name) : std::nullopt,
          argument == inArguments.end() ? std::nullopt : std::optional<int64_t>(argument->second)}) {
      if (!plain.rank) plain.rank = rank;
    }
    if (!plain.rank) continue;
    ranks.insert(*plain.rank);
    labelled.emplace_back(&process, std::move(plain));
  }
  for (auto& [process, plain] : labelled) {
    if (ranks.size() > 1 || suffixed) *process = std::move(plain);
    if (ranks.size() == 1) process->rank.reset();
  }
}

size_t keepRanksApart(Processes& processes) {
  const size_t untied = Launchers(processes).keepApart();
  rekeyFlows(processes);
  return untied;
}

}  // namespace opscope::chrome
