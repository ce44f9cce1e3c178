#include "model/derive/steps/choice.h"

#include <fmt/format.h>
#include <re2/re2.h>

namespace opscope {
namespace {

constexpr std::string_view kOpPrefix = "op:";

}  // namespace

absl::StatusOr<StepChoice> StepChoice::parse(std::string_view text) {
  if (text == "auto") return StepChoice();
  if (const auto source = fromId<StepSource>(text); source && source != StepSource::Op) return StepChoice{source};
  if (!text.starts_with(kOpPrefix) || text == kOpPrefix) {
    return absl::InvalidArgumentError(
        fmt::format("takes auto, markers, annotations, repetition, none or op:REGEX, not \"{}\"", text));
  }
  const std::string pattern(text.substr(kOpPrefix.size()));
  if (const RE2 expression(pattern, RE2::Quiet); !expression.ok())
    return absl::InvalidArgumentError("has a faulty regular expression: " + expression.error());
  return StepChoice{StepSource::Op, pattern};
}

StepChoice StepChoice::startingAt(std::string_view opName) {
  static const RE2 kSpecial(R"([][\\^$.|?*+(){}])");
  static const RE2 kNumber(R"(\d+)");
  std::string pattern(opName);
  RE2::GlobalReplace(&pattern, kSpecial, R"(\\\0)");
  RE2::GlobalReplace(&pattern, kNumber, R"(\\d+)");
  return {StepSource::Op, '^' + pattern + '$'};
}

std::string StepChoice::text() const {
  if (source == StepSource::Op) return std::string(kOpPrefix) + pattern;
  return source ? std::string(idOf(*source)) : "auto";
}

}  // namespace opscope
