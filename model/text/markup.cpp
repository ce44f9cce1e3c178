#include "model/text/markup.h"

#include <algorithm>

#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

// Paths and dotted names are one word.
bool inWord(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '/'; }

// Takes a word or a number off the front, or else one sign.
std::string_view takeToken(std::string_view& text) {
  text = trimmed(text);
  const auto length = static_cast<size_t>(std::ranges::find_if_not(text, inWord) - text.begin());
  const std::string_view token = length > 0 ? "word" : text.substr(0, 1);
  text.remove_prefix(length > 0 ? length : token.size());
  return token;
}

}  // namespace

std::vector<std::string_view> fencedBlocks(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<std::string_view> blocks;
  bool inside = false;
  for (size_t end = text.find('\n'); end != kNotFound; text.remove_prefix(end + 1), end = text.find('\n')) {
    if (!startsWithFence(trimmed(text.substr(0, end)))) continue;
    if (inside) {
      blocks.back().remove_suffix(text.size());
    } else {
      blocks.push_back(text.substr(end + 1));
    }
    inside = !inside;
  }
  return blocks;
}

size_t appendWithoutColourCodes(std::string_view text, std::string& out) {
  constexpr size_t kLongestCode = 64;
  size_t used = 0;
  for (size_t at = text.find('\x1B'); at != kNotFound; at = text.find('\x1B', used)) {
    out += text.substr(used, at - used);
    const std::string_view code = text.substr(at, kLongestCode);
    // `tput sgr0` also selects a character set, with "(B".
    const bool isCode = code.size() < 2 || code[1] == '[' || code[1] == '(';
    const size_t last = isCode ? code.find_first_not_of("0123456789;:?", 2) : kNotFound;
    if (isCode && last == kNotFound && code.size() < kLongestCode) return at;
    if (last == kNotFound) out += code[0];
    used = at + 1 + (last == kNotFound ? 0 : last);
  }
  out += text.substr(used);
  return text.size();
}

std::string withoutColourCodes(std::string_view text) {
  std::string plain;
  appendWithoutColourCodes(text, plain);
  return plain;
}

LoggerPrefix::LoggerPrefix(std::string_view line, std::string_view firstWords) {
  const std::string_view prefix = line.substr(0, line.find(firstWords));
  touching_ = {std::find_if_not(prefix.rbegin(), prefix.rend(), inWord).base(), prefix.end()};
  sample_ = trimmed(prefix.substr(0, prefix.size() - touching_.size()));
}

std::string_view LoggerPrefix::strip(std::string_view line) const {
  std::string_view rest = line;
  for (std::string_view sample = sample_; !sample.empty();) {
    if (takeToken(sample) != takeToken(rest)) return line;
  }
  rest = trimmed(rest);
  return trimmed(rest.substr(std::min(touching_.size(), rest.size())));
}

}  // namespace opscope
