#pragma once

#include <string>
#include <string_view>

#include "model/import/chrome/event_fields.h"
#include "model/import/chrome/events.h"

namespace opscope::chrome {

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

  void add(const EventFields& fields, const RawArguments& arguments, uint64_t offset, DecodedChunk& out);
  const Dictionary& dictionary() const { return dictionary_; }

 private:
  uint32_t threadOf(const EventFields& fields);
  void addMetadata(const EventFields& fields, const RawArguments& arguments, DecodedChunk& out);
  void addCounters(const EventFields& fields, const RawArguments& arguments, Ticks time, DecodedChunk& out);
  bool addMemory(const EventFields& fields, const RawArguments& arguments, Ticks time, DecodedChunk& out);
  void describe(const EventFields& fields, const RawArguments& arguments, DecodedChunk& out);

  DecodeOptions options_;
  Dictionary dictionary_;
  std::string lastPid_ = std::string(1, '\0');
  std::string lastTid_;
  uint32_t lastThread_ = 0;
  bool sawCorrelation_ = false;
};

}  // namespace opscope::chrome
