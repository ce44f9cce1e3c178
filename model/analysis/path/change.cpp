#include "model/analysis/path/change.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <cmath>

#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using Target = Change::Target;

constexpr std::string_view kSpecial = R"(\.^$|?*+()[]{})";

absl::Status invalid(const std::string& message) { return absl::InvalidArgumentError(message); }

absl::StatusOr<Change> checked(Change change) {
  const RE2 expression(change.pattern, RE2::Quiet);
  if (change.pattern.empty()) return invalid("needs a regular expression; . matches everything");
  if (!expression.ok())
    return invalid(fmt::format("\"{}\" is no regular expression: {}", change.pattern, expression.error()));
  return change;
}

// The name, if the pattern matches only one.
std::optional<std::string> onlyMatchOf(std::string_view pattern) {
  if (pattern.size() < 2 || !pattern.starts_with('^') || !pattern.ends_with('$')) return std::nullopt;
  std::string name;
  for (size_t at = 1; at + 1 < pattern.size(); ++at) {
    const bool escaped = pattern[at] == '\\';
    at += escaped ? 1 : 0;
    if (escaped != contains(kSpecial, pattern.substr(at, 1))) return std::nullopt;
    name += pattern[at];
  }
  return name;
}

}  // namespace

EnumNames<Target> namesOf(Target /*any*/) {
  static constexpr auto kNames = std::to_array<EnumName<Target>>({{Target::Op, "op"},
                                                                  {Target::Kernel, "kernel"},
                                                                  {Target::Module, "module"},
                                                                  {Target::Class, "class"},
                                                                  {Target::Device, "device", "All device work"},
                                                                  {Target::Host, "host", "All host work"},
                                                                  {Target::Launch, "launch", "Launch calls"},
                                                                  {Target::Input, "input", "Input"},
                                                                  {Target::Sync, "remove-sync"},
                                                                  {Target::Rank, "like-median"}});
  return kNames;
}

bool Change::isOfSame(const Change& other) const {
  return target == other.target && pattern == other.pattern && opClass == other.opClass && rank == other.rank;
}

absl::StatusOr<Change> Change::speedup(std::string_view text) {
  constexpr double kLeastFactor = 1e-6;  // Times stay in range.
  const std::string_view what = beforeLast(text, "=");
  const std::string_view id = what.substr(0, what.find(':'));
  const std::string_view detail = what.substr(std::min(id.size() + 1, what.size()));
  const std::optional<Target> target = fromId<Target>(id);
  if (!target || target >= Target::Sync || (target <= Target::Class) != (id != what)) {
    return invalid(
        fmt::format("takes TARGET=FACTOR, not \"{}\". The targets are op:REGEX, kernel:REGEX, module:REGEX, class:ID, "
                    "device, host, launch and input",
                    text));
  }
  Change change{.target = *target, .factor = parseNumber<double>(afterLast(text, "=")).value_or(0)};
  if (std::isnan(change.factor) || change.factor < kLeastFactor)
    return invalid(fmt::format("takes a factor from 0.000001 up, or inf, not \"{}\"", afterLast(text, "=")));
  if (target > Target::Class) return change;
  if (target != Target::Class) {
    change.pattern = detail;
    return checked(std::move(change));
  }
  const std::optional<OpClass> opClass = detail == "communication" ? OpClass::Comm : fromId<OpClass>(detail);
  if (!opClass)
    return invalid(fmt::format(
        "knows no class \"{}\". They are matmul, conv, attention, elementwise, reduction, copy, comm and other",
        detail));
  change.opClass = *opClass;
  return change;
}

absl::StatusOr<Change> Change::withoutSync(std::string_view pattern) {
  return checked({.target = Target::Sync, .pattern = std::string(pattern)});
}

absl::StatusOr<Change> Change::likeMedian(std::string_view rank) {
  const std::optional<int64_t> number = parseNumber<int64_t>(rank);
  if (!number) return invalid(fmt::format("takes the number of a rank, not \"{}\"", rank));
  return Change{.target = Target::Rank, .rank = *number};
}

Change Change::named(Target target, std::string_view name, double factor) {
  Change change{.target = target, .pattern = "^", .factor = factor};
  for (const char c : name) {
    if (kSpecial.find(c) != std::string_view::npos) change.pattern += '\\';
    change.pattern += c;
  }
  change.pattern += '$';
  return change;
}

Change Change::ofOp(const Op& op, double factor) {
  if (op.isModule()) return named(Target::Module, op.origin().scope, factor);
  return named(op.section == Section::DeviceOps ? Target::Kernel : Target::Op, op.name, factor);
}

std::pair<const char*, std::string> optionOf(const Change& change) {
  if (change.target == Target::Sync) return {"remove-sync", change.pattern};
  if (change.target == Target::Rank) return {"like-median", std::to_string(change.rank)};
  const std::string_view detail = change.target == Target::Class ? idOf(change.opClass) : change.pattern;
  return {"speedup", fmt::format("{}{}{}={}", idOf(change.target), detail.empty() ? "" : ":", detail, change.factor)};
}

std::string spellingOf(const Change& change) {
  const auto [option, value] = optionOf(change);
  return change.hasFactor() ? value : fmt::format("{}:{}", option, value);
}

std::string subjectOf(const Change& change, const ProfileHeader& profile) {
  if (change.target == Target::Class)
    return change.opClass == OpClass::Other ? "Ops of no class" : std::string(titleOf(change.opClass));
  if (change.target == Target::Rank) return nameOfRank(change.rank);
  if (change.pattern.empty()) return std::string(titleOf(change.target));
  const std::optional<std::string> name = onlyMatchOf(change.pattern);
  const std::string quoted = inQuotes(name ? profile.shortNameOf(*name) : change.pattern);
  if (change.target == Target::Sync) return change.pattern == "." ? "All syncs" : "Syncs in " + quoted;
  return change.target == Target::Module ? "Module " + quoted : quoted;
}

std::string effectOf(const Change& change) {
  if (!change.hasFactor()) return change.target == Target::Sync ? "removed" : "like the median rank";
  if (change.factor == Change::kFree) return "at no cost";
  if (change.factor == 1) return "as measured";
  return change.factor > 1 ? fmt::format("{:.3g}× as fast", change.factor)
                           : fmt::format("{:.3g}× as slow", 1 / change.factor);
}

}  // namespace opscope
