#pragma once

#include <absl/status/statusor.h>

#include <limits>
#include <string>
#include <string_view>

#include "model/profile/profile.h"

namespace opscope {

// Something to replay a run with.
struct Change {
  enum class Target : uint8_t { Op, Kernel, Module, Class, Device, Host, Launch, Input, Sync, Rank };
  static constexpr double kFree = std::numeric_limits<double>::infinity();
  static constexpr double kFirstTry = 2;  // Where no factor is given.

  Target target = Target::Host;
  std::string pattern;  // A regular expression, for Op, Kernel, Module and Sync.
  OpClass opClass = OpClass::Other;
  int64_t rank = 0;
  double factor = kFree;  // So many times as fast.

  bool operator==(const Change&) const = default;
  bool hasFactor() const { return target < Target::Sync; }
  // Whether they differ at most in their factors.
  bool isOfSame(const Change& other) const;

  // "class:matmul=2", "op:DataLoader=inf"
  static absl::StatusOr<Change> speedup(std::string_view text);
  static absl::StatusOr<Change> withoutSync(std::string_view pattern);
  static absl::StatusOr<Change> likeMedian(std::string_view rank);
  // For whatever has exactly this name.
  static Change named(Target target, std::string_view name, double factor);
  // For the work of that op, on its side.
  static Change ofOp(const Op& op, double factor);
};

EnumNames<Change::Target> namesOf(Change::Target any);

// The option of the command line that gives it, without its dashes, and that option's value.
std::pair<const char*, std::string> optionOf(const Change& change);

// That value for a speed-up; otherwise "remove-sync:REGEX" or "like-median:2".
std::string spellingOf(const Change& change);

// What it changes, and how: "Matrix products", "2× as fast".
std::string subjectOf(const Change& change, const ProfileHeader& profile);
std::string effectOf(const Change& change);
inline std::string titleOf(const Change& change, const ProfileHeader& profile) {
  return subjectOf(change, profile) + ' ' + effectOf(change);
}

}  // namespace opscope
