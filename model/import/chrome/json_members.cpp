#include "model/import/chrome/json_members.h"

#include "model/import/chrome/json_tokens.h"

namespace opscope::chrome {

std::vector<JsonMember> membersOf(std::string_view json) {
  std::vector<JsonMember> members;
  if (!json.starts_with('{') && !json.starts_with('[')) return members;
  std::string key;
  size_t start = 1;
  size_t depth = 0;
  bool inString = false;
  for (size_t at = 1; at < json.size(); ++at) {
    const char c = json[at];
    const bool closes = c == '}' || c == ']';
    if (inString) {
      at += c == '\\' ? 1 : 0;
      inString = c != '"';
    } else if (c == '"') {
      inString = true;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (depth > 0) {
      depth -= closes ? 1 : 0;
    } else if (c == ':' || c == ',' || closes) {
      const std::string_view piece = json.substr(start, at - start);
      if (c == ':') key = textOf(piece);
      if (c != ':' && !piece.empty()) members.push_back({key, piece});
      start = at + 1;
    }
  }
  return members;
}

std::string_view memberOf(std::string_view object, std::string_view key) {
  for (const JsonMember& member : membersOf(object)) {
    if (member.key == key) return member.value;
  }
  return {};
}

std::string textOf(std::string_view json) {
  return json.starts_with('"') ? unescaped(unquoted(json)) : std::string(json);
}

}  // namespace opscope::chrome
