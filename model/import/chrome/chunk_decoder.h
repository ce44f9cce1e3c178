#pragma once

#include <simdjson.h>

#include <vector>

#include "model/import/chrome/chunk_reader.h"
#include "model/import/chrome/event_fields.h"

namespace opscope::chrome {

// Decodes chunks with simdjson, and repairs those that it rejects event by event. One for each thread.
class ChunkDecoder {
 public:
  explicit ChunkDecoder(DecodeOptions options) : interpreter_(options) {}

  // The chunk must start where an event can. The result is valid until the next call.
  const DecodedChunk& decode(Chunk& chunk);
  const Dictionary& dictionary() const { return interpreter_.dictionary(); }

 private:
  bool decodeAsWritten(Chunk& chunk);
  void decodeRepaired(const Chunk& chunk);
  // `list` ends in a comma. `offsets` are those of its events in the file, if they are not where they stand in `list`.
  bool decodeList(Chunk& list, const std::vector<uint64_t>* offsets);
  bool readEvent(simdjson::ondemand::value& event, EventFields& fields);

  simdjson::ondemand::parser parser_;
  EventInterpreter interpreter_;
  std::vector<RawArgument> arguments_;
  Chunk repaired_;
  DecodedChunk result_;
};

}  // namespace opscope::chrome
