#pragma once

#include <string>
#include <string_view>
#include <vector>

// What terminals, chats and loggers put around a text.
namespace opscope {

inline constexpr size_t kFenceBytes = 3;

constexpr bool startsWithFence(std::string_view line) { return line.starts_with("```") || line.starts_with("~~~"); }

// What each Markdown fence encloses. The last may be open.
std::vector<std::string_view> fencedBlocks(std::string_view text);

// Returns the bytes used: all but a code that is cut off by the end of `text`.
size_t appendWithoutColourCodes(std::string_view text, std::string& out);
std::string withoutColourCodes(std::string_view text);

// What a logger put before one line, by which it is found before the others. Its words and numbers may change in
// length and its padding with them, but its punctuation stays.
class LoggerPrefix {
 public:
  LoggerPrefix() = default;
  // `line` has the prefix, and then `firstWords`.
  LoggerPrefix(std::string_view line, std::string_view firstWords);

  // The rest of the line, trimmed; all of it if it has no such prefix.
  std::string_view strip(std::string_view line) const;

 private:
  std::string sample_;
  std::string touching_;  // Its last word, if no space or sign parts that from the text.
};

}  // namespace opscope
