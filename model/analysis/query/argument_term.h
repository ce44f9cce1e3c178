#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "model/base/values.h"

namespace opscope {

// A term of a search, such as blocks<108 or arg."Input type"~bf16.
struct ArgumentTerm {
  enum class Relation : uint8_t { Equal, Less, AtMost, More, AtLeast, Contains };

  std::string name;
  Relation relation = Relation::Equal;
  std::string operand;
  bool negated = false;

  // `comparison` is what follows the name: "<=108".
  static absl::StatusOr<ArgumentTerm> parse(std::string name, std::string_view comparison, bool negated);

  // A slice without the argument passes only a negated test.
  bool passes(const Value& value) const { return (!isNull(value) && holdsFor(value)) != negated; }

 private:
  bool holdsFor(const Value& value) const;
};

}  // namespace opscope
