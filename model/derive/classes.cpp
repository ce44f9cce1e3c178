#include "model/derive/classes.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <vector>

#include "model/derive/owners.h"
#include "model/producers/classes.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

class ClassSettler {
 public:
  explicit ClassSettler(Profile& profile) : profile_(profile), byUser_(profile.ops.size()) {}

  void run(const ClassRules& rules) && {
    applyRules(rules);
    findCollectiveArguments();
    askLaunchers();
    makeCommunication();
    for (const auto& [op, opClass] : verdicts_) {
      if (profile_.ops[op].opClass == OpClass::Other) setClass(profile_.ops[op], opClass);
    }
  }

 private:
  void applyRules(const ClassRules& rules) {
    for (OpId id = 0; id < profile_.ops.size(); ++id) {
      Op& op = profile_.ops[id];
      followClass(op);
      if (const std::optional<OpClass> opClass = rules.classOf(op)) {
        setClass(op, *opClass);
        op.traits.erase(Trait::GuessedClass);
        byUser_[id] = 1;
      }
    }
  }

  bool isOpenKernel(SliceId slice) const {
    return profile_.opOf(slice).kind == OpKind::Kernel && byUser_[profile_.slices.op[slice]] == 0;
  }

  bool isCollective(SliceId slice) const {
    return profile_.opOf(slice).traits.contains(Trait::Collective) || !profile_.collectives.of(slice).empty();
  }

  void findCollectiveArguments() {
    for (const CollectiveSlice& record : profile_.collectives) {
      if (isOpenKernel(record.slice) && profile_.opOf(record.slice).activity == Activity::Compute)
        communicating_.push_back(record.slice);
    }
  }

  void askLaunchers() {
    // The nearest collective or operator; but inside a collective, only an operator that has a class.
    Owners launchers(profile_, [this](SliceId slice, SliceId outer) {
      const Op& op = profile_.opOf(slice);
      if (isCollective(slice)) return slice;
      if (op.kind != OpKind::Operator) return outer;
      return op.opClass == OpClass::Other && outer != kNoSlice && isCollective(outer) ? outer : slice;
    });
    for (const Edge launch : profile_.launches) {
      if (profile_.opOf(launch.to).opClass != OpClass::Other || !isOpenKernel(launch.to)) continue;
      const SliceId launcher = launchers.of(launch.from);
      if (launcher == kNoSlice) continue;
      if (isCollective(launcher)) {
        communicating_.push_back(launch.to);
        continue;
      }
      const OpClass opClass = profile_.opOf(launcher).opClass;
      const auto [verdict, isNew] = verdicts_.try_emplace(profile_.slices.op[launch.to], opClass);
      if (verdict->second != opClass) verdict->second = OpClass::Other;
    }
  }

  // A graph is replayed without the operators that it was captured from, so its calls tell nothing.
  bool isReplay(SliceId slice) const {
    const SliceId launch = profile_.launchOf(slice);
    return launch != kNoSlice && contains(profile_.opOf(launch).name, "Graph");
  }

  // Which ops also have calls outside collectives.
  std::vector<uint8_t> mixedOps() const {
    std::vector<uint8_t> asked(profile_.ops.size());
    for (const SliceId slice : communicating_) asked[profile_.slices.op[slice]] = 1;
    std::vector<uint8_t> mixed(profile_.ops.size());
    for (const Track& track : profile_.tracks) {
      if (!track.sections.contains(Section::DeviceOps)) continue;
      for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
        const OpId op = profile_.slices.op[slice];
        if (asked[op] == 0 || mixed[op] != 0 || std::ranges::binary_search(communicating_, slice)) continue;
        mixed[op] = profile_.ops[op].opClass != OpClass::Other || !isReplay(slice) ? 1 : 0;
      }
    }
    return mixed;
  }

  // A kernel that serves collectives and other work alike gets a second entry for the former.
  void makeCommunication() {
    if (communicating_.empty()) return;
    std::ranges::sort(communicating_);
    communicating_.erase(std::unique(communicating_.begin(), communicating_.end()), communicating_.end());
    const std::vector<uint8_t> mixed = mixedOps();
    absl::flat_hash_map<OpId, OpId> entries;
    for (const SliceId slice : communicating_) {
      const OpId op = profile_.slices.op[slice];
      const auto [entry, isNew] = entries.try_emplace(op, mixed[op] != 0 ? static_cast<OpId>(profile_.ops.size()) : op);
      if (isNew && entry->second != op) {
        Op second = profile_.ops[op];
        second.sameAs = profile_.identityOf(op);
        profile_.ops.push_back(std::move(second));
      }
      setClass(profile_.ops[entry->second], OpClass::Comm);
      profile_.slices.op[slice] = entry->second;
    }
  }

  Profile& profile_;
  std::vector<uint8_t> byUser_;  // By op.
  std::vector<SliceId> communicating_;
  absl::flat_hash_map<OpId, OpClass> verdicts_;
};

}  // namespace

void settleClasses(Profile& profile, const ClassRules& rules) { ClassSettler(profile).run(rules); }

}  // namespace opscope
