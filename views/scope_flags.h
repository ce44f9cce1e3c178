#pragma once

#include <QStringList>
#include <array>

#include "model/analysis/query/scope.h"
#include "views/flags.h"

namespace opscope {

// A scope as --range, --step, --launched, --tracks and --filter give it, before there is a profile.
class ScopeFlags {
 public:
  static constexpr std::array kOfTime = {"range", "step", "launched"};
  static constexpr std::array kAll = {"range", "step", "launched", "tracks", "filter"};

  ScopeFlags() = default;
  explicit ScopeFlags(FlagReader& flags);

  const Query& filter() const { return filter_; }
  // Whether they narrow a profile in a way that only slices can answer.
  bool needsSlices() const { return fromNs_ || step_ || !tracks_.empty() || filter_.needsSlices(); }
  // Empty if the profile has what they ask for.
  std::string problemIn(const Profile& profile) const;
  // Only if there is no problem.
  Scope in(const Profile& profile) const;

 private:
  void readRange(FlagReader& flags);
  void readTracks(FlagReader& flags);

  std::optional<double> fromNs_;
  std::optional<double> toNs_;
  std::optional<size_t> step_;  // From 1.
  bool byLaunch_ = false;
  std::vector<TrackId> tracks_;
  Query filter_;
};

// The flags that give it again.
QStringList argumentsFor(const Scope& scope, const Profile& profile);

}  // namespace opscope
