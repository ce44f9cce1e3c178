#include "model/import/chrome/event_reader.h"

#include "model/import/chrome/scanning.h"

namespace opscope::chrome {
namespace {

namespace json = simdjson::ondemand;

static_assert(simdjson::SIMDJSON_PADDING >= kScanBytes);

// On-Demand checks only the values that it is asked to convert, so a bare `inf` has to be caught here.
bool readValue(json::value& value, std::string_view& text) {
  text = value.raw_json_token();
  if (text.empty()) return false;
  const char first = text.front();
  if (first == '[') {
    json::array array;
    if (value.get_array().get(array) != simdjson::SUCCESS || array.raw_json().get(text) != simdjson::SUCCESS)
      return false;
  }
  while (isSpace(text.back())) text.remove_suffix(1);
  if (first == '"') {
    text = unquoted(text);
    return true;
  }
  if (text == "null") {
    text = {};
    return true;
  }
  return isDigit(first) || first == '[' || first == '{' || (first == '-' && text.size() > 1 && isDigit(text[1])) ||
         text == "true" || text == "false";
}

bool isObject(json::value& value) { return value.raw_json_token().starts_with('{'); }

// Calls `visit(key, value)` for each member, until it returns false.
template <typename Visit>
bool forEachMember(json::value& value, Visit visit) {
  json::object object;
  if (value.get_object().get(object) != simdjson::SUCCESS) return false;
  for (auto member : object) {
    if (member.error() != simdjson::SUCCESS) return false;
    json::field& field = member.value_unsafe();
    if (!visit(field.key().raw(), field.value())) return false;
  }
  return true;
}

}  // namespace

bool EventReader::read(json::value& event) {
  fields_ = noFields_;
  arguments_.clear();
  values_.clear();
  fields_.empty = isObject(event);
  if (!isObject(event)) return true;
  const auto readInto = [&](Field field, json::value& value, const char* argumentKey = nullptr) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): only its place is wanted.
    values_.push_back({value.raw_json_token().data(), field, argumentKey});
    return readValue(value, fields_.*field);
  };
  return forEachMember(event, [&](const char* key, json::value& value) {
    fields_.empty = false;
    if (keyIs(key, "args") && isObject(value)) {
      return forEachMember(value, [&](const char* name, json::value& argument) {
        if (!readInto(&EventFields::unused, argument, name)) return false;
        arguments_.add(name, fields_.unused, meaningOf(name));
        return true;
      });
    }
    if (keyIs(key, "id2") && isObject(value)) {
      return forEachMember(value, [&](const char* scope, json::value& id) {
        return readInto(keyIs(scope, "local") ? &EventFields::localId : &EventFields::id, id);
      });
    }
    return readInto(fieldNamed(key), value);
  });
}

}  // namespace opscope::chrome
