#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/import/chrome/events.h"

namespace opscope::chrome {

// Whether the JSON key whose text starts at `key` is `name`. The text is padded, so reading on is safe.
template <size_t Size>
[[gnu::always_inline]] inline bool keyIs(const char* key, const char (&name)[Size]) {
  // Far down a chain of tests, GCC calls memcmp instead of inlining it.
  return key[0] == name[0] && key[Size - 1] == '"' && __builtin_memcmp(key, name, Size - 1) == 0;
}

// The fields of one event, as views into its JSON. Strings are without their quotes; an absent field is empty.
struct EventFields {
  std::string_view phase, name, category, pid, tid, time, length;
  std::string_view id, localId, scope, bindId, bindPoint, flowIn, flowOut;
  bool empty = true;
};

struct RawArgument {
  const char* key;
  std::string_view value;
};

// The id or name that is the value of a field, spelt one way. `room` holds it where that is not the file's way.
std::string_view plainId(std::string_view value, std::string& room);

struct DecodeOptions {
  bool keepFlows = false;
  int decimals = 3;  // Of a microsecond, that make a tick.
};

// Turns the fields of events into the records of a DecodedChunk.
class EventInterpreter {
 public:
  explicit EventInterpreter(DecodeOptions options) : options_(options) {}

  void add(const EventFields& fields, const std::vector<RawArgument>& arguments, uint64_t offset, DecodedChunk& out);
  const Dictionary& dictionary() const { return dictionary_; }

 private:
  uint32_t threadOf(const EventFields& fields);
  void addMetadata(const EventFields& fields, const std::vector<RawArgument>& arguments, DecodedChunk& out);
  void addCounters(const EventFields& fields, const std::vector<RawArgument>& arguments, Ticks time, DecodedChunk& out);
  bool addMemory(const EventFields& fields, const std::vector<RawArgument>& arguments, Ticks time, DecodedChunk& out);
  void describe(const EventFields& fields, const std::vector<RawArgument>& arguments, DecodedChunk& out);

  DecodeOptions options_;
  Dictionary dictionary_;
  std::string key_;
  std::string lastPid_ = std::string(1, '\0');
  std::string lastTid_;
  uint32_t lastThread_ = 0;
  bool sawCorrelation_ = false;
};

}  // namespace opscope::chrome
