#include "model/producers/class_rules.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/set.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/base/errors.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using Json = nlohmann::json;

constexpr int kVersion = 1;
constexpr std::string_view kForm = R"(Write it as {"classes": [{"match": "REGEX", "class": "comm"}]}.)";

RE2::Options quietOptions() {
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(int64_t{256} << 20);  // Room for many thousands of rules.
  return options;
}

// Null unless the member is there, and is a text.
const std::string* textIn(const Json& object, const char* key) {
  return object.contains(key) ? object[key].get_ptr<const std::string*>() : nullptr;
}

std::string inQuotes(const std::string& text) { return '"' + truncated(text, 80) + '"'; }

std::string knownClasses() {
  std::vector<std::string_view> ids(kOpClasses.size());
  std::ranges::transform(kOpClasses, ids.begin(), [](OpClass one) { return idOf(one); });
  return fmt::format("The classes are {}.", fmt::join(ids, ", "));
}

absl::StatusOr<Json> listOfRulesIn(std::string_view text) {
  Json file;
  try {
    file = Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();  // "[json.exception.parse_error.101] parse error at line 1, ..."
    return errorWithAdvice("it is not JSON: " + truncated(what.substr(what.find(' ') + 1), 200),
                           std::string(kForm) + " A backslash in a regular expression is written twice.");
  }
  if (file.contains("version") && file["version"] != kVersion) {
    const Json& version = file["version"];
    if (!version.is_number()) return errorWithAdvice("its \"version\" is not a number", "Write 1, or leave it out.");
    return errorWithAdvice(
        fmt::format("it is of version {}, and this opscope reads version {}", version.dump(), kVersion),
        "Use the release that it was written for.");
  }
  if (!file.contains("classes") || !file["classes"].is_array())
    return errorWithAdvice("it has no list called \"classes\"", kForm);
  return std::move(file["classes"]);
}

}  // namespace

class ClassRules::Rules {
 public:
  void addName(const std::string& name, OpClass opClass) {
    list.push_back({{"name", validUtf8(name)}, {"class", idOf(opClass)}});
    ruleOfName_.try_emplace(name, classes_.size());
    classes_.push_back(opClass);
  }

  absl::Status add(const Json& rule) {
    const std::string* match = textIn(rule, "match");
    const std::string* name = textIn(rule, "name");
    const std::string* id = textIn(rule, "class");
    std::string which = fmt::format("rule {}", classes_.size() + 1);
    if ((match == nullptr) == (name == nullptr))
      return errorWithAdvice(which + R"( needs either a "match" or a "name", as text)", kForm);
    which += fmt::format(" ({})", inQuotes(match != nullptr ? *match : *name));
    if (id == nullptr) return errorWithAdvice(which + " needs a \"class\", as text", knownClasses());
    const std::optional<OpClass> opClass = fromId<OpClass>(*id);
    if (!opClass)
      return errorWithAdvice(fmt::format("{} has the unknown class {}", which, inQuotes(*id)), knownClasses());
    if (name != nullptr) {
      addName(*name, *opClass);
      return absl::OkStatus();
    }
    if (std::string fault; expressions_.Add(*match, &fault) < 0) {
      return errorWithAdvice(fmt::format("{} is no regular expression: {}", which, truncated(fault, 120)),
                             "The syntax is RE2's. For one name as it is written, use \"name\" in place of \"match\".");
    }
    list.push_back({{"match", *match}, {"class", *id}});
    ruleOfExpression_.push_back(classes_.size());
    classes_.push_back(*opClass);
    return absl::OkStatus();
  }

  bool compile() { return ruleOfExpression_.empty() || expressions_.Compile(); }

  std::optional<OpClass> classOf(const Op& op) const {
    const size_t rule = op.kernel.empty() ? firstFor(op.name) : std::min(firstFor(op.name), firstFor(op.kernel));
    return rule < classes_.size() ? std::optional(classes_[rule]) : std::nullopt;
  }

  Json list = Json::array();

 private:
  size_t firstFor(const std::string& name) const {
    const auto named = ruleOfName_.find(name);
    size_t first = named == ruleOfName_.end() ? classes_.size() : named->second;
    if (std::vector<int> matches; !ruleOfExpression_.empty() && expressions_.Match(name, &matches))
      first = std::min(first, ruleOfExpression_[static_cast<size_t>(std::ranges::min(matches))]);
    return first;
  }

  std::vector<OpClass> classes_;  // By rule.
  absl::flat_hash_map<std::string, size_t> ruleOfName_;
  RE2::Set expressions_{quietOptions(), RE2::UNANCHORED};
  std::vector<size_t> ruleOfExpression_;
};

ClassRules::ClassRules(const std::vector<NamedClass>& names) {
  if (names.empty()) return;
  auto rules = std::make_shared<Rules>();
  for (const NamedClass& one : names) rules->addName(one.name, one.opClass);
  rules_ = std::move(rules);
}

absl::StatusOr<ClassRules> ClassRules::parse(std::string_view json) {
  const absl::StatusOr<Json> list = listOfRulesIn(json);
  if (!list.ok()) return list.status();
  auto rules = std::make_shared<Rules>();
  for (const Json& rule : *list) {
    if (const absl::Status status = rules->add(rule); !status.ok()) return status;
  }
  if (!rules->compile())
    return errorWithAdvice("its regular expressions are too large together", "Use fewer, or smaller repeat counts.");
  ClassRules parsed;
  if (!list->empty()) parsed.rules_ = std::move(rules);
  return parsed;
}

std::optional<OpClass> ClassRules::classOf(const Op& op) const {
  return rules_ && op.section != Section::Unlisted ? rules_->classOf(op) : std::nullopt;
}

ClassRules ClassRules::followedBy(const ClassRules& others) const {
  if (empty() || others.empty()) return empty() ? others : *this;
  Json all = rules_->list;
  all.insert(all.end(), others.rules_->list.begin(), others.rules_->list.end());
  return parse(Json{{"classes", all}}.dump()).value_or(*this);
}

std::string ClassRules::text() const { return Json{{"classes", rules_ ? rules_->list : Json::array()}}.dump(); }

std::string rulesFileOf(const std::vector<NamedClass>& names) {
  nlohmann::ordered_json file = {{"version", kVersion}, {"classes", nlohmann::ordered_json::array()}};
  for (const NamedClass& one : names)
    file["classes"].push_back({{"name", validUtf8(one.name)}, {"class", idOf(one.opClass)}});
  return file.dump(2) + '\n';
}

}  // namespace opscope
