#pragma once

#include <absl/status/status.h>

#include <memory>
#include <string>
#include <vector>

#include "model/profile/profile.h"

namespace opscope {

// What a slice can be asked for by name: "arg.KEY", or a kernel's "blocks" or "threads".
inline constexpr std::string_view kArgumentPrefix = "arg.";
inline constexpr std::array<std::string_view, 2> kLaunchSizes = {"blocks", "threads"};

bool isArgumentName(std::string_view name);
// For what may be a bare key.
inline std::string argumentNamed(const std::string& key) {
  return isArgumentName(key) ? key : std::string(kArgumentPrefix) + key;
}
// As a search has it: with quotes, if it needs them.
std::string spellingInSearch(std::string_view name);

// Read from the file in one pass on all cores, and kept. It is all null unless the profile is inspectable.
std::shared_ptr<const ArgumentColumn> argumentColumn(const Profile& profile, const std::string& name);

// Those of the first call of each op, in order.
std::vector<std::string> argumentNamesOf(const Profile& profile);

// All that a term of a search can start with, given those names.
std::vector<std::string> searchKeysOf(const Profile& profile, std::span<const std::string> argumentNames);

// Fails if no slice has it, and suggests the nearest name.
absl::Status requireArgument(const Profile& profile, const std::string& name);
// "Did you mean blocks?", for a key that is not known.
std::string suggestionFor(const Profile& profile, std::string_view name);

}  // namespace opscope
