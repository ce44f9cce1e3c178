#include "model/import/chrome/chunk_reader.h"

#include <simdjson.h>

#include "model/import/chrome/json_repair.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

bool followsObjectAndComma(std::string_view text, size_t brace) {
  std::string_view before = text.substr(0, brace);
  for (const char wanted : {',', '}'}) {
    while (!before.empty() && isSpace(before.back())) before.remove_suffix(1);
    if (!before.ends_with(wanted)) return false;
    before.remove_suffix(1);
  }
  return true;
}

bool opensEvent(std::string_view text, size_t brace) {
  return startsWithEventKey(text.substr(skipSpace(text, brace + 1)));
}

// Prefers an object that starts with an event's key, then any object in a list, then the end of the text.
size_t guessLastEvent(std::string_view text) {
  size_t anyObject = text.size();
  for (size_t brace = text.rfind('{'); brace != kNotFound && brace > 0; brace = text.rfind('{', brace - 1)) {
    if (!followsObjectAndComma(text, brace)) continue;
    if (opensEvent(text, brace)) return brace;
    if (anyObject == text.size()) anyObject = brace;
  }
  return anyObject;
}

}  // namespace

char* Chunk::resize(size_t size) {
  const size_t needed = 1 + size + simdjson::SIMDJSON_PADDING;
  if (storage_.size() < needed) storage_.resize(needed);
  size_ = size;
  storage_[1 + size] = ' ';
  return storage_.data() + 1;
}

void Chunk::append(std::string_view more) {
  const size_t before = size_;
  more.copy(resize(before + more.size()) + before, more.size());
}

size_t guessNextEvent(std::string_view text, size_t from) {
  for (size_t brace = text.find('{', from + 1); brace != kNotFound; brace = text.find('{', brace + 1)) {
    const std::string_view before = trimmed(text.substr(0, brace));
    if (!before.ends_with(':') && !before.ends_with('[') && opensEvent(text, brace)) return brace;
  }
  return kNotFound;
}

ChunkReader::ChunkReader(Input& input, std::string start, uint64_t offset, size_t chunkBytes)
    : input_(input), unread_(std::move(start)), offset_(offset), chunkBytes_(chunkBytes) {}

bool ChunkReader::next(Chunk& chunk) {
  if (ended_) return false;
  char* text = chunk.resize(tail_.size() + chunkBytes_);
  char* fresh = text + tail_.copy(text, tail_.size());
  size_t count = unread_.copy(fresh, chunkBytes_, unreadUsed_);
  unreadUsed_ += count;
  count += input_.read({fresh + count, chunkBytes_ - count});
  ended_ = count < chunkBytes_;

  const std::string_view all(text, tail_.size() + count);
  const size_t cut = ended_ ? all.size() : guessLastEvent(all);
  tail_ = all.substr(cut);
  chunk.resize(cut);
  chunk.offset = offset_;
  chunk.last = ended_;
  offset_ += cut;
  return true;
}

}  // namespace opscope::chrome
