#include "model/analysis/query/query.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "model/analysis/query/arguments.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// The place of the first of `signs` outside quotes, or the size of the text.
size_t findUnquoted(std::string_view text, std::string_view signs) {
  size_t at = 0;
  for (bool quoted = false; at < text.size() && (quoted || !contains(signs, text.substr(at, 1))); ++at)
    quoted = quoted != (text[at] == '"');
  return at;
}

std::string withoutQuotes(std::string_view written) {
  std::string text(written);
  std::erase(text, '"');
  return text;
}

bool isExpression(std::string_view term) { return term.size() > 2 && term.starts_with('/') && term.ends_with('/'); }

// Takes the next term off `text`, as it is written. Quotes and slashes keep spaces in it.
std::string_view takeTerm(std::string_view& text) {
  const size_t start = text.starts_with('-') ? 1 : 0;
  size_t closingSlash = text.find("/ ", start + 1);
  if (closingSlash == std::string_view::npos && text.size() > start + 1 && text.ends_with('/'))
    closingSlash = text.size() - 1;
  const bool slashed = text.substr(start).starts_with('/') && closingSlash != std::string_view::npos;
  const std::string_view term = text.substr(0, slashed ? closingSlash + 1 : findUnquoted(text, " \t\r\n"));
  text = trimmed(text.substr(term.size()));
  return term;
}

bool looksLikeComparison(std::string_view written) {
  static const RE2 kShape(R"([\w.]+(?:[<>!=]=|[<>=])-?\d[\w.µ]*)");
  return RE2::FullMatch(std::string(written), kShape);
}

template <typename Choices>
absl::StatusOr<typename Choices::value_type> choose(std::string_view key, std::string_view id, const Choices& choices) {
  std::vector<std::string_view> ids;
  for (const auto choice : choices) {
    if (idOf(choice) == lowered(id)) return choice;
    ids.push_back(idOf(choice));
  }
  return absl::InvalidArgumentError(fmt::format("{} takes one of: {}", key, fmt::join(ids, ", ")));
}

}  // namespace

absl::StatusOr<Query> Query::parse(std::string_view text) {
  Query query;
  text = trimmed(text);
  query.text_ = text;
  while (!text.empty()) {
    if (absl::Status status = query.addWritten(takeTerm(text)); !status.ok()) return status;
  }
  return query;
}

absl::StatusOr<Query> Query::ofPattern(std::string_view pattern) {
  Query query;
  if (pattern.empty()) return query;
  query.text_ = fmt::format("/{}/", pattern);
  if (absl::Status status = query.addExpression(pattern); !status.ok()) return status;
  return query;
}

absl::Status Query::addWritten(std::string_view written) {
  const bool negated = written.size() > 1 && written.starts_with('-');
  if (negated) written.remove_prefix(1);
  const std::string term = isExpression(written) ? std::string(written) : withoutQuotes(written);
  if (term.starts_with("dur>") || term.starts_with("dur<"))
    return addDuration(std::string_view(term).substr(3), negated);
  const size_t sign = findUnquoted(written, "=<>~");
  if (std::string name = withoutQuotes(written.substr(0, sign)); sign < written.size() && isArgumentName(name)) {
    auto test = ArgumentTerm::parse(std::move(name), withoutQuotes(written.substr(sign)), negated);
    if (test.ok()) arguments_.push_back(*test);
    return test.status();
  }
  if (looksLikeComparison(written)) doubtful_.push_back(term);
  return (negated ? excluded_.emplace_back() : *this).addTerm(term);
}

absl::Status Query::addTerm(std::string_view term) {
  const std::string_view key = term.substr(0, term.find(':') + 1);
  const std::string_view value = term.substr(key.size());
  if (isExpression(term)) return addExpression(term.substr(1, term.size() - 2));

  if (key == "class:") {
    const auto opClass = choose(key, value, kOpClasses);
    if (opClass.ok()) classes_.insert(*opClass);
    return opClass.status();
  }
  if (key == "is:") {
    const auto trait = choose(key, value, kTraits);
    if (trait.ok()) traits_.push_back(*trait);
    return trait.status();
  }
  if (key == "side:") {
    const auto side = choose(key, value, std::array{Side::Host, Side::Device});
    if (side.ok()) side_ = *side;
    return side.status();
  }
  if (key == "cat:") {
    categories_.push_back(lowered(value));
  } else if (key == "track:") {
    tracks_.emplace_back(value);
  } else {
    words_.emplace_back(term);
  }
  return absl::OkStatus();
}

absl::Status Query::addDuration(std::string_view comparison, bool negated) {
  const bool inclusive = comparison.substr(1).starts_with('=');
  const auto ns = parseDuration(comparison.substr(inclusive ? 2 : 1));
  if (!ns) return absl::InvalidArgumentError("dur needs a time with its unit, as in dur>1.5ms");
  ((comparison[0] == '>') != negated ? shortest_ : longest_) = Bound{*ns, inclusive != negated};
  return absl::OkStatus();
}

absl::Status Query::addExpression(std::string_view pattern) {
  RE2::Options options;
  options.set_case_sensitive(false);
  options.set_log_errors(false);
  const auto& expression = expressions_.emplace_back(std::make_shared<RE2>(std::string(pattern), options));
  if (expression->ok()) return absl::OkStatus();
  return absl::InvalidArgumentError("not a regular expression: " + expression->error());
}

bool Query::matches(const Op& op) const {
  const auto anyName = [&](const auto& test) {
    return test(op.name) || (!op.kernel.empty() && test(op.kernel)) ||
           (!op.origin().frameworkOp.empty() && test(op.origin().frameworkOp));
  };
  const auto hasWord = [&](const std::string& word) {
    return anyName([&](const std::string& name) { return containsIgnoringCase(name, word); });
  };
  const auto fits = [&](const auto& expression) {
    return anyName([&](const std::string& name) { return RE2::PartialMatch(name, *expression); });
  };
  // An op has one class and one category, so several of either mean "any of these".
  return (classes_.empty() || classes_.contains(op.opClass)) && side_.value_or(op.side) == op.side &&
         (categories_.empty() || std::ranges::find(categories_, lowered(op.category)) != categories_.end()) &&
         std::ranges::all_of(traits_, [&](Trait trait) { return op.traits.contains(trait); }) &&
         std::ranges::all_of(words_, hasWord) && std::ranges::all_of(expressions_, fits) &&
         std::ranges::none_of(excluded_, [&](const Query& one) { return !one.namesTracks() && one.matches(op); });
}

bool Query::matchesName(const std::string& name) const {
  const auto excludes = [&](const Query& one) {
    return (!one.words_.empty() || !one.expressions_.empty()) && one.matchesName(name);
  };
  return std::ranges::none_of(excluded_, excludes) &&
         std::ranges::all_of(words_, [&](const std::string& word) { return containsIgnoringCase(name, word); }) &&
         std::ranges::all_of(expressions_,
                             [&](const auto& expression) { return RE2::PartialMatch(name, *expression); });
}

bool Query::namesTracks() const { return !tracks_.empty() || std::ranges::any_of(excluded_, &Query::namesTracks); }

bool Query::matchesTrack(std::string_view groupName, std::string_view trackName) const {
  const auto excludes = [&](const Query& one) { return one.namesTracks() && one.matchesTrack(groupName, trackName); };
  return std::ranges::none_of(excluded_, excludes) && std::ranges::all_of(tracks_, [&](const std::string& part) {
           return containsIgnoringCase(groupName, part) || containsIgnoringCase(trackName, part);
         });
}

}  // namespace opscope
