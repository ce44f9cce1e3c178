#pragma once

#include <string>
#include <string_view>
#include <vector>

// Takes apart small values that repairValue() has made valid and compact.
namespace opscope::chrome {

struct JsonMember {
  std::string key;  // Empty for the elements of an array.
  std::string_view value;
};

// The members of an object or the elements of an array; nothing for any other value.
std::vector<JsonMember> membersOf(std::string_view json);

// Empty if there is no such member.
std::string_view memberOf(std::string_view object, std::string_view key);

// A string's content; any other value as JSON.
std::string textOf(std::string_view json);

}  // namespace opscope::chrome
