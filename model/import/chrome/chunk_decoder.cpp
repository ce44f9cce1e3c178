#include "model/import/chrome/chunk_decoder.h"

#include <re2/re2.h>

#include "model/base/limits.h"
#include "model/import/chrome/json_tokens.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

namespace json = simdjson::ondemand;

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

std::string_view* fieldNamed(const char* key, EventFields& fields) {
  if (keyIs(key, "ph")) return &fields.phase;
  if (keyIs(key, "name")) return &fields.name;
  if (keyIs(key, "cat")) return &fields.category;
  if (keyIs(key, "pid")) return &fields.pid;
  if (keyIs(key, "tid")) return &fields.tid;
  if (keyIs(key, "ts")) return &fields.time;
  if (keyIs(key, "dur")) return &fields.length;
  if (keyIs(key, "id")) return &fields.id;
  if (keyIs(key, "bp")) return &fields.bindPoint;
  if (keyIs(key, "bind_id")) return &fields.bindId;
  if (keyIs(key, "flow_in")) return &fields.flowIn;
  if (keyIs(key, "flow_out")) return &fields.flowOut;
  if (keyIs(key, "scope")) return &fields.scope;
  return nullptr;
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

bool readMembers(json::value& value, std::vector<RawArgument>& members) {
  return forEachMember(value, [&](const char* key, json::value& member) {
    return readValue(member, members.emplace_back(RawArgument{key, {}}).value);
  });
}

// Stricter than what is read as an event, since the arguments of one that was cut may hold something like it.
bool holdsEvent(std::string_view text) {
  return contains(text, "\"ph\"") && contains(text, "\"ts\"") && contains(text, "\"pid\"");
}

constexpr size_t kLongestJoint = 256;

// Proton writes a whole object for each stream, one to a line. This is the length of the text from the end of one list
// to the start of the next, or 0. Traces that say more about themselves may be on other clocks, and are not joined.
size_t jointLength(std::string_view text) {
  static const RE2 kJoint(R"(^(\]\s*\}\s*\{\s*"displayTimeUnit"\s*:\s*"us"\s*,\s*"traceEvents"\s*:\s*\[))");
  std::string joint;
  return RE2::PartialMatch(std::string(text.substr(0, kLongestJoint)), kJoint, &joint) ? joint.size() : 0;
}

}  // namespace

const DecodedChunk& ChunkDecoder::decode(Chunk& chunk) {
  result_.clear();
  if (!decodeAsWritten(chunk)) {
    result_.clear();
    decodeRepaired(chunk);
  }
  return result_;
}

bool ChunkDecoder::decodeAsWritten(Chunk& chunk) {
  result_.used = chunk.text().size();
  return trimmed(chunk.text()).ends_with(',') && !hasInvalidEscape(chunk.text()) && decodeList(chunk, nullptr);
}

void ChunkDecoder::decodeRepaired(const Chunk& chunk) {
  using Outcome = RepairedValue::Outcome;
  const std::string_view text = chunk.text();
  std::string list;
  std::vector<uint64_t> offsets;
  size_t at = 0;
  while ((at = text.find_first_not_of(", \n\t\r", at)) < text.size()) {
    if (text[at] == ']') {
      if (const size_t joint = jointLength(text.substr(at)); joint > 0) {
        at += joint;
        continue;
      }
      if (!chunk.last && text.size() - at < kLongestJoint) break;
      result_.listEnded = true;
      ++at;
      break;
    }
    const size_t listSize = list.size();
    const RepairedValue event = repairValue(text, at, list);
    // A key shows that this is the middle of an object, whose members are not worth trying one by one.
    const bool isKey = text[at] == '"' && text.substr(skipSpace(text, event.end)).starts_with(':');
    if (event.outcome == Outcome::Complete && isKey) list.resize(listSize);
    if (event.outcome == Outcome::Complete && !isKey) {
      list += ',';
      offsets.push_back(chunk.offset + at);
      result_.faults.noteRepairs(event.repairs, chunk.offset + at);
      at = event.end;
      continue;
    }
    const size_t next = guessNextEvent(text, at);
    // If it cannot end any more, an unfinished event with others after it was not cut, but damaged.
    const bool hopeless = chunk.last || text.size() - at > limits::kJsonValueBytes;
    const std::string_view after = text.substr(std::min(next, text.size()));
    if (event.outcome == Outcome::Incomplete && !(hopeless && holdsEvent(after))) break;
    result_.faults.unreadable.note(chunk.offset + at);
    at = next;
  }
  result_.used = std::min(at, text.size());
  if (list.empty()) return;
  repaired_.resize(0);
  repaired_.append(list);
  if (!decodeList(repaired_, &offsets)) result_.faults.unreadable.note(chunk.offset);
}

bool ChunkDecoder::decodeList(Chunk& list, const std::vector<uint64_t>* offsets) {
  const size_t comma = list.text().rfind(',');
  char* text = list.resize(list.text().size());
  text[comma] = ']';
  const auto decodeArray = [&] {
    json::document document;
    json::array events;
    const size_t length = comma + 2;
    const auto error = parser_.iterate(text - 1, length, length + simdjson::SIMDJSON_PADDING).get(document);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error != simdjson::SUCCESS || document.get_array().get(events) != simdjson::SUCCESS) return false;
    size_t index = 0;
    for (auto element : events) {
      if (element.error() != simdjson::SUCCESS) return false;
      json::value& event = element.value_unsafe();
      const auto position = static_cast<uint64_t>(event.raw_json_token().data() - text);
      const uint64_t offset = offsets != nullptr ? (*offsets)[index++] : list.offset + position;
      EventFields fields;
      if (!isObject(event)) {
        if (offsets == nullptr) return false;
        fields.empty = false;
      } else if (!readEvent(event, fields)) {
        return false;
      }
      interpreter_.add(fields, arguments_, offset, result_);
    }
    // Anything left means that the bracket which ended the array was the file's own.
    return document.current_location().error() == simdjson::OUT_OF_BOUNDS;
  };
  const bool decoded = decodeArray();
  text[comma] = ',';
  return decoded;
}

bool ChunkDecoder::readEvent(json::value& event, EventFields& fields) {
  arguments_.clear();
  return forEachMember(event, [&](const char* key, json::value& value) {
    fields.empty = false;
    if (std::string_view* field = fieldNamed(key, fields)) return readValue(value, *field);
    if (keyIs(key, "args") && isObject(value)) return readMembers(value, arguments_);
    if (keyIs(key, "id2") && isObject(value)) {
      return forEachMember(value, [&](const char* scope, json::value& id) {
        return readValue(id, keyIs(scope, "local") ? fields.localId : fields.id);
      });
    }
    std::string_view unused;
    return readValue(value, unused);
  });
}

}  // namespace opscope::chrome
