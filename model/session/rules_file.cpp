#include "model/session/rules_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/base/errors.h"
#include "model/io/input.h"
#include "model/text/numbers.h"

namespace opscope {

absl::StatusOr<ClassRules> readRulesFile(const std::string& path) {
  constexpr size_t kMostBytes = size_t{16} << 20;
  Progress unwatched;
  const auto input = Input::open(path, unwatched);
  if (!input.ok()) return input.status();
  const std::optional<std::string> text = (*input)->readAll(kMostBytes);
  if (!(*input)->fault().ok()) return (*input)->fault();
  if (!text) return errorWithAdvice("it has over 16 MiB, and so is no rules file", "Name the profile before --rules.");
  return ClassRules::parse(*text);
}

std::optional<std::string> warningOfUnusedRules(const ClassRules& rules, const Profile& digest) {
  const int64_t others = std::ranges::count_if(
      digest.ops, [&](const Op& op) { return rules.classOf(op).value_or(op.opClass) != op.opClass; });
  if (others == 0) return std::nullopt;
  return fmt::format(
      "A digest keeps the classes that it was made with, so your own are not given to {}. Make it again from the "
      "trace, with --rules.",
      countOf(others, "op"));
}

}  // namespace opscope
