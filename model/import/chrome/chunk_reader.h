#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/io/input.h"

namespace opscope::chrome {

// A piece of the event list, stored so that it can be handed to simdjson as an array without being copied.
class Chunk {
 public:
  uint64_t offset = 0;  // Of the text, in the file's content.
  bool last = false;

  std::string_view text() const { return {storage_.data() + 1, size_}; }
  // Grows or cuts the text, and returns its start. Before it stands '['; after it, simdjson's padding.
  char* resize(size_t size);
  void append(std::string_view more);

 private:
  std::string storage_ = "[";
  size_t size_ = 0;
};

// Where, after `from`, the next event seems to start; npos if none does.
size_t guessNextEvent(std::string_view text, size_t from);

// Cuts the event list into chunks where an event seems to start, without parsing it. The guess can be wrong: a list of
// objects inside `args` looks the same. The decoder then reports an unfinished event, to be joined to the next chunk.
class ChunkReader {
 public:
  // `start` is the part of the list that was already read, and lies at `offset`.
  ChunkReader(Input& input, std::string start, uint64_t offset, size_t chunkBytes);

  // False once the last chunk has been given.
  bool next(Chunk& chunk);

 private:
  Input& input_;
  std::string unread_;
  size_t unreadUsed_ = 0;
  std::string tail_;
  uint64_t offset_;
  size_t chunkBytes_;
  bool ended_ = false;
};

}  // namespace opscope::chrome
