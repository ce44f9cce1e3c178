#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>

#include "model/producers/class_rules.h"
#include "model/profile/profile.h"

namespace opscope {

absl::StatusOr<ClassRules> readRulesFile(const std::string& path);

// A digest's figures were worked out with the classes that it was made with, so it keeps those. Nothing unless the
// rules would have changed one.
std::optional<std::string> warningOfUnusedRules(const ClassRules& rules, const Profile& digest);

}  // namespace opscope
