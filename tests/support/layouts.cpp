#include "tests/support/layouts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <string>

#include "model/import/chrome/chunk_decoder.h"

namespace opscope::test {
namespace {

std::string decoded(chrome::ChunkDecoder& decoder, std::string_view events) {
  chrome::Chunk chunk;
  chunk.append(events);
  const chrome::DecodedChunk& result = decoder.decode(chunk);
  const chrome::Dictionary& names = decoder.dictionary();
  std::string dump =
      fmt::format("{} {} {} {} {} {} {}\n", result.used, result.listEnded, fmt::join(result.faults.warnings(), " "),
                  result.blocks.size(), result.collectives.size(), result.autogradNumbers.size(), result.waits.size());
  for (const chrome::Event& one : result.events) {
    dump += fmt::format("{} {} {} {} {} {} {} {} {} {}\n", one.offset, one.time, one.length, one.key, one.correlation,
                        one.rank, one.device, names.ops[one.op], names.threads[one.thread], names.shapes[one.shape]);
  }
  for (const chrome::CounterSample& one : result.samples)
    dump += fmt::format("{} {} {}\n", one.time, one.value, names.series[one.series]);
  for (const chrome::MemoryEvent& one : result.memory)
    dump += fmt::format("{} {}\n", one.entry.address, one.entry.bytes);
  for (const chrome::Metadata& one : result.metadata) dump += fmt::format("{} {}\n", one.name, one.value);
  return dump;
}

}  // namespace

bool layoutsChangeNothing(std::string_view known, std::string_view events) {
  const chrome::DecodeOptions options{.keepFlows = true};
  const auto fresh = std::make_unique<chrome::ChunkDecoder>(options);
  const auto taught = std::make_unique<chrome::ChunkDecoder>(options);
  decoded(*taught, known);
  const std::string expected = decoded(*fresh, events);
  return decoded(*taught, events) == expected && decoded(*fresh, events) == expected;
}

}  // namespace opscope::test
