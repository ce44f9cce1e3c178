#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace opscope {

// Takes one layer off a stream of bytes, piece by piece.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual std::string_view name() const = 0;
  // Drops what it used from the front of `input`, and what it filled from the front of `output`.
  // False if the data is damaged.
  virtual bool decode(std::span<char>& input, std::span<char>& output) = 0;
  // Whether the input may end here.
  virtual bool complete() const = 0;
};

// Null if `prefix` starts neither gzip nor zstd. Streams that were joined end to end read as one.
std::unique_ptr<Decoder> decompressorFor(std::string_view prefix);
// For one zlib stream, which has no magic to know it by.
std::unique_ptr<Decoder> zlibDecompressor();

// To UTF-8. Null if `prefix` does not start UTF-16.
std::unique_ptr<Decoder> transcoderFor(std::string_view prefix);

std::unique_ptr<Decoder> colourCodeRemover();
// Keeps what lies between the offset `start` and the next Markdown fence.
std::unique_ptr<Decoder> fenceRemover(size_t start);

}  // namespace opscope
