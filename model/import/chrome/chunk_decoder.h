#pragma once

#include <simdjson.h>

#include <vector>

#include "model/import/chrome/chunk_reader.h"
#include "model/import/chrome/event_interpreter.h"
#include "model/import/chrome/event_reader.h"

namespace opscope::chrome {

// Decodes chunks by the layouts that it has met, or else with simdjson, and repairs those that simdjson rejects event
// by event. One for each thread.
class ChunkDecoder {
 public:
  explicit ChunkDecoder(DecodeOptions options) : interpreter_(options) {}

  // The chunk must start where an event can. The result is valid until the next call.
  const DecodedChunk& decode(Chunk& chunk);
  const Dictionary& dictionary() const { return interpreter_.dictionary(); }

 private:
  bool decodeAsWritten(Chunk& chunk);
  // Gives how much of the text it has used.
  size_t decodeKnownLayouts(const Chunk& chunk);
  void decodeRepaired(const Chunk& chunk);
  // `list` ends in a comma. `offsets` are those of its events in the file, if they are not where they stand in `list`.
  bool decodeList(Chunk& list, size_t from, const std::vector<uint64_t>* offsets);

  simdjson::ondemand::parser parser_;
  EventInterpreter interpreter_;
  EventReader reader_;
  Chunk repaired_;
  DecodedChunk result_;
};

}  // namespace opscope::chrome
