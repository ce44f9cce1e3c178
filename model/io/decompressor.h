#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace opscope {

// Unpacks a gzip or zstd stream piece by piece. Streams that were joined end to end read as one.
class Decompressor {
 public:
  // Null if `prefix` does not start a compressed stream.
  static std::unique_ptr<Decompressor> forPrefix(std::string_view prefix);

  virtual ~Decompressor() = default;

  virtual std::string_view name() const = 0;
  // Drops what it used from the front of `input`, and what it filled from the front of `output`.
  // False if the data is damaged.
  virtual bool unpack(std::span<char>& input, std::span<char>& output) = 0;
  // Whether the input may end here.
  virtual bool complete() const = 0;
};

}  // namespace opscope
