#include "model/import/chrome/chrome_importer.h"

#include <fmt/format.h>

#include "model/base/errors.h"
#include "model/base/parallel.h"
#include "model/import/chrome/assembler.h"
#include "model/import/chrome/chunk_decoder.h"
#include "model/import/chrome/converted.h"
#include "model/text/markup.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

constexpr size_t kChunkBytes = size_t{256} << 10;  // A chunk and its index stay in a core's own cache.

constexpr size_t kLongestTail = size_t{16} << 20;

// Threads take turns to read a chunk, decode it side by side, and commit it in file order.
class ChunkPipeline {
 public:
  ChunkPipeline(ChunkReader& reader, Assembler& assembler, DecodeOptions options)
      : reader_(reader), assembler_(assembler) {
    for (size_t worker = 0; worker < workerCount(); ++worker) decoders_.emplace_back(options);
  }

  void run() {
    std::vector<Chunk> chunks(decoders_.size());
    std::vector<const DecodedChunk*> decoded(decoders_.size());
    runPipeline(
        decoders_.size(),
        {.take = [&](size_t own) { return reader_.next(chunks[own]); },
         .prepare = [&](size_t own) { decoded[own] = listEnded_ ? nullptr : &decoders_[own].decode(chunks[own]); },
         .commit = [&](size_t own) { commit(chunks[own], decoded[own], decoders_[own]); }});
  }

  bool listEnded() const { return listEnded_; }
  // What follows the list if it ended, or else the event in which the file was cut.
  const Chunk& rest() const { return rest_; }

 private:
  void commit(const Chunk& chunk, const DecodedChunk* decoded, ChunkDecoder& decoder) {
    if (listEnded_ || decoded == nullptr) {
      if (rest_.text().size() < kLongestTail) rest_.append(chunk.text());
      return;
    }
    if (rest_.text().empty()) return accept(chunk, *decoded, decoder);
    // The chunk was cut inside an event, so what it decoded to means nothing.
    rest_.append(chunk.text());
    rest_.last = chunk.last;
    if (rest_.text().size() < nextAttemptSize_ && !chunk.last) return;
    accept(rest_, decoder.decode(rest_), decoder);
  }

  void accept(const Chunk& chunk, const DecodedChunk& decoded, const ChunkDecoder& decoder) {
    assembler_.add(decoded, decoder.dictionary());
    listEnded_ = decoded.listEnded;
    const std::string unused(chunk.text().substr(decoded.used));
    rest_.offset = chunk.offset + decoded.used;
    rest_.resize(0);
    requireAtMost(listEnded_ ? 0 : unused.size(), limits::kJsonValueBytes, "bytes in one event");
    rest_.append(unused);
    nextAttemptSize_ = 2 * unused.size();  // Keeps the work on one huge event linear.
  }

  ChunkReader& reader_;
  Assembler& assembler_;
  std::deque<ChunkDecoder> decoders_;

  std::atomic<bool> listEnded_ = false;
  Chunk rest_;
  size_t nextAttemptSize_ = 0;
};

Confidence sniffPlain(std::string_view prefix) {
  if (prefix.starts_with(kByteOrderMark)) prefix.remove_prefix(kByteOrderMark.size());
  prefix = trimmed(prefix);
  const std::string_view inside = trimmed(prefix.substr(prefix.empty() ? 0 : 1));
  if (prefix.starts_with('{') && (inside.starts_with('"') || inside.starts_with('}') || inside.empty())) {
    // Kineto's description of a large job can push the list out of the prefix.
    const bool kineto = contains(prefix, "\"schemaVersion\"") && contains(prefix, "\"deviceProperties\"");
    return kineto || contains(prefix, "\"traceEvents\"") ? Confidence::Certain : Confidence::Maybe;
  }
  if (prefix.starts_with('[') && (inside.starts_with('{') || inside.starts_with(']') || inside.empty())) {
    return contains(prefix, "\"ph\"") ? Confidence::Certain : Confidence::Maybe;
  }
  return Confidence::No;
}

// A code inside a string is part of a name.
bool isColoured(std::string_view prefix) {
  bool inString = false;
  for (size_t at = 0; at < prefix.size(); at += prefix[at] == '\\' ? 2 : 1) {
    if (prefix[at] == '\x1B' && !inString) return true;
    inString = prefix[at] != '\n' && inString != (prefix[at] == '"');
  }
  return false;
}

// Where a trace starts inside a Markdown fence.
std::optional<size_t> fencedStartOf(std::string_view prefix) {
  if (sniffPlain(prefix) == Confidence::Certain) return std::nullopt;
  for (const std::string_view block : fencedBlocks(prefix)) {
    if (sniffPlain(block) == Confidence::Certain) return block.data() - prefix.data();
  }
  return std::nullopt;
}

Confidence sniff(std::string_view prefix) {
  const std::string plain = withoutColourCodes(prefix);
  return fencedStartOf(plain) ? Confidence::Certain : sniffPlain(plain);
}

absl::Status noEvents(Assembler& assembler, bool cut, uint64_t end) {
  const std::vector<std::string> reasons = assembler.faults().warnings();
  const std::string cause = fmt::format("{} byte {} without one usable event", cut ? "is cut short at" : "ends at",
                                        formatCount(static_cast<int64_t>(end)));
  return errorWithAdvice(reasons.empty() ? cause : fmt::format("{}. {}", cause, beforeLast(reasons[0], ".")),
                         "Check that the profiler was recording while the model ran, and that it was stopped cleanly.");
}

}  // namespace

absl::Status readInChunks(Input& input, ImportTarget& target, size_t chunkBytes) {
  if (isColoured(input.prefix())) input.addDecoder(colourCodeRemover());
  if (const auto start = fencedStartOf(input.prefix())) input.addDecoder(fenceRemover(*start));
  std::shared_ptr<EventArguments> arguments;
  if (target.inspectable()) {
    auto file = input.keep();
    if (!file.ok()) return file.status();
    arguments = std::make_shared<EventArguments>(*std::move(file));
  }
  const bool inPicoseconds = contains(input.prefix().substr(0, 2 * kPicosecondsHead.size()), kPicosecondsHead);
  if (inPicoseconds) target.builder().clock().ticksPerNs = 1000;
  Envelope envelope;
  std::string start;
  uint64_t offset = 0;
  if (absl::Status status = envelope.readHead(input, start, offset); !status.ok()) return status;

  ChunkReader reader(input, std::move(start), offset, chunkBytes);
  Assembler assembler(target.builder(), arguments);
  ChunkPipeline pipeline(reader, assembler, {target.inspectable(), inPicoseconds ? 6 : 3});
  pipeline.run();
  if (input.progress().cancelled) return absl::CancelledError("cancelled");

  const Chunk& rest = pipeline.rest();
  // A list that was simply never closed is legal, so that a program that dies still leaves a usable file.
  const bool cut = !pipeline.listEnded() && (envelope.isObject() || !rest.text().empty());
  if (!assembler.sawEvents()) return noEvents(assembler, cut, rest.offset + rest.text().size());
  if (pipeline.listEnded()) envelope.readTail(rest.text(), rest.offset, rest.text().size() < kLongestTail);
  if (cut) {
    envelope.warnings.push_back(fmt::format("The trace is cut short: every whole event up to byte {} was kept.",
                                            formatCount(static_cast<int64_t>(rest.offset))));
  }
  assembler.finish(envelope);
  return absl::OkStatus();
}

Importer importer() {
  return {"chrome-json", "Chrome trace JSON", sniff,
          [](Input& input, ImportTarget& target) { return readInChunks(input, target, kChunkBytes); }};
}

}  // namespace opscope::chrome
