#include "model/import/chrome/chunk_decoder.h"

#include <re2/re2.h>

#include "model/base/limits.h"
#include "model/import/chrome/json_tokens.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

namespace json = simdjson::ondemand;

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
  if (!trimmed(chunk.text()).ends_with(',')) return false;
  const size_t known = decodeKnownLayouts(chunk);
  return known == result_.used || (!hasInvalidEscape(chunk.text().substr(known)) && decodeList(chunk, known, nullptr));
}

size_t ChunkDecoder::decodeKnownLayouts(const Chunk& chunk) {
  const std::string_view text = chunk.text();
  size_t at = skipSpace(text, 0);
  while (at < text.size()) {
    const char* end = reader_.readKnown(text.substr(at));
    const size_t comma = end == nullptr ? text.size() : skipSpace(text, static_cast<size_t>(end - text.data()));
    if (comma == text.size() || text[comma] != ',') break;
    interpreter_.add(reader_.fields(), reader_.arguments(), chunk.offset + at, result_);
    at = skipSpace(text, comma + 1);
  }
  return at;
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
  if (!decodeList(repaired_, 0, &offsets)) result_.faults.unreadable.note(chunk.offset);
}

bool ChunkDecoder::decodeList(Chunk& list, size_t from, const std::vector<uint64_t>* offsets) {
  const size_t comma = list.text().rfind(',');
  char* text = list.resize(list.text().size());
  char* array = text + from - 1;
  const char before = std::exchange(*array, '[');
  text[comma] = ']';
  const auto decodeArray = [&] {
    json::document document;
    json::array events;
    const size_t length = comma + 2 - from;
    const auto error = parser_.iterate(array, length, length + simdjson::SIMDJSON_PADDING).get(document);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error != simdjson::SUCCESS || document.get_array().get(events) != simdjson::SUCCESS) return false;
    size_t index = 0;
    for (auto element : events) {
      if (element.error() != simdjson::SUCCESS) return false;
      json::value& event = element.value_unsafe();
      const auto position = static_cast<uint64_t>(event.raw_json_token().data() - text);
      const uint64_t offset = offsets != nullptr ? (*offsets)[index++] : list.offset + position;
      const bool asWritten = offsets == nullptr;
      if ((asWritten && text[position] != '{') || !reader_.read(event)) return false;
      if (asWritten) reader_.learnLayout(list.text().substr(position));
      interpreter_.add(reader_.fields(), reader_.arguments(), offset, result_);
    }
    // Anything left means that the bracket which ended the array was the file's own.
    return document.current_location().error() == simdjson::OUT_OF_BOUNDS;
  };
  const bool decoded = decodeArray();
  *array = before;
  text[comma] = ',';
  return decoded;
}

}  // namespace opscope::chrome
