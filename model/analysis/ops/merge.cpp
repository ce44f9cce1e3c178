#include "model/analysis/ops/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "model/base/errors.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

class Merger {
 public:
  Merger(const Profile& first, const Profile& second)
      : second_(second),
        merged_{ProfileHeader(first)},
        secondWeight_(static_cast<double>(second.executions) /
                      static_cast<double>(first.executions + second.executions)) {
    merged_.executions += second.executions;
    merged_.indexInFile = 0;
    merged_.summedSlices.reset();
  }

  absl::StatusOr<Profile> run() && {
    // Names can repeat; those are paired in order.
    absl::flat_hash_map<std::string_view, std::deque<Aggregate*>> unpaired;
    for (Aggregate& one : merged_.aggregates) unpaired[merged_.ops[one.op].name].push_back(&one);
    for (const Aggregate& other : second_.aggregates) {
      std::deque<Aggregate*>& candidates = unpaired[second_.ops[other.op].name];
      if (candidates.empty()) return mismatch("has the extra op", second_.ops[other.op].name);
      if (candidates.front()->total > kMostTicks - other.total)
        return mismatch("has too much time in", second_.ops[other.op].name);
      add(*candidates.front(), other);
      candidates.pop_front();
    }
    for (const Aggregate& one : merged_.aggregates) {
      if (!unpaired[merged_.ops[one.op].name].empty()) return mismatch("lacks the op", merged_.ops[one.op].name);
    }
    for (const Total& other : second_.totals) add(other);
    merged_.warnings.insert(merged_.warnings.end(), second_.warnings.begin(), second_.warnings.end());
    merged_.facts.push_back({"Added", fmt::format("{}, {}", second_.file, countOf(second_.executions, "execution"))});
    merged_.label = "merged";
    return std::move(merged_);
  }

 private:
  static absl::Status mismatch(std::string_view how, const std::string& name) {
    return errorWithAdvice(fmt::format("is not of the same graph: it {} \"{}\"", how, truncated(printable(name), 80)),
                           "Open it by itself, or compare the two.");
  }

  double mean(double first, double second) const { return first + ((second - first) * secondWeight_); }

  void add(Aggregate& one, const Aggregate& other) {
    one.count += other.count;
    one.total += other.total;
    one.self += other.self;
    one.shortest = one.shortest && other.shortest ? std::min(one.shortest, other.shortest) : std::nullopt;
    for (const auto& [theirId, value, calls] : other.readings) {
      const Measure& measure = second_.measures[theirId];
      const auto id = static_cast<MeasureId>(std::ranges::find(merged_.measures, measure.name, &Measure::name) -
                                             merged_.measures.begin());
      if (id == merged_.measures.size()) merged_.measures.push_back(measure);
      const auto mine = std::ranges::find(one.readings, id, &MeasuredSum::measure);
      if (mine == one.readings.end()) {
        one.readings.push_back({id, value, calls});
      } else {
        mine->value = measure.kind == Measure::Kind::Footprint ? mean(mine->value, value) : mine->value + value;
      }
    }
  }

  void add(const Total& other) {
    const auto mine = std::ranges::find_if(merged_.totals, [&](const Total& one) {
      return one.name == other.name && one.perExecution == other.perExecution;
    });
    if (mine == merged_.totals.end()) return merged_.totals.push_back(other);
    mine->value = other.perExecution ? mean(mine->value, other.value) : mine->value + other.value;
  }

  const Profile& second_;
  Profile merged_;
  double secondWeight_;
};

}  // namespace

bool isMergeable(const Profile& profile) {
  return profile.executions > 0 && profile.executions <= kMostTicks && profile.groups.empty();
}

absl::StatusOr<Profile> mergeExecutions(const Profile& first, const Profile& second) {
  if (!isMergeable(first) || !isMergeable(second)) {
    return errorWithAdvice("cannot be added: only graph profiles, which count their executions, can be merged",
                           "Open it by itself.");
  }
  return Merger(first, second).run();
}

}  // namespace opscope
