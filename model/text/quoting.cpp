#include "model/text/quoting.h"

#include <algorithm>

#include "model/text/strings.h"

namespace opscope {

std::string shellWord(std::string_view word) {
  const auto isPlain = [](char c) { return isLetter(c) || isDigit(c) || contains("_@%+=:,./-", {&c, 1}); };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return std::string(word);
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return text + '\'';
}

std::string sqlQuoted(std::string_view text, char quote) {
  std::string literal(1, quote);
  for (const char c : text) literal.append(c == quote ? 2 : 1, c);
  return literal + quote;
}

}  // namespace opscope
