#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/profile/op.h"

namespace opscope {

// A user's own class for the ops of one name.
struct NamedClass {
  std::string name;
  OpClass opClass = OpClass::Other;

  bool operator==(const NamedClass&) const = default;
};

// A user's own classes, which come before all others. Copies share them.
class ClassRules {
 public:
  ClassRules() = default;
  explicit ClassRules(const std::vector<NamedClass>& names);

  // From the JSON of a rules file. An error names the rule, counted from 1.
  static absl::StatusOr<ClassRules> parse(std::string_view json);

  bool empty() const { return !rules_; }
  // That of the first rule which matches the name of the op or of its kernel.
  std::optional<OpClass> classOf(const Op& op) const;
  // These, and then those of `others`.
  ClassRules followedBy(const ClassRules& others) const;
  // As parse() takes it.
  std::string text() const;

 private:
  class Rules;

  std::shared_ptr<const Rules> rules_;
};

// The text of a rules file that has these.
std::string rulesFileOf(const std::vector<NamedClass>& names);

}  // namespace opscope
