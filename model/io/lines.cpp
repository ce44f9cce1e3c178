#include "model/io/lines.h"

#include <absl/strings/str_replace.h>

#include "model/base/limits.h"
#include "model/text/markup.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr const char* kNoBreakSpace = "\u00A0";  // What web pages indent with.

class LineSplitter {
 public:
  LineSplitter(uint64_t offset, absl::FunctionRef<void(const Line&)> visit)
      : visit_(visit), lineStart_(offset), position_(offset) {}

  void feed(std::string_view bytes) {
    for (const char c : bytes) {
      ++position_;
      if (c == '\n' && previous_ == '\r') {
        lineStart_ = position_;
      } else if (c == '\n' || c == '\r') {
        finishLine(true);
      } else if (line_.size() < limits::kLineBytes) {
        line_ += c;
      }
      previous_ = c;
    }
  }

  void finish() {
    if (!line_.empty()) finishLine(false);
  }

 private:
  void finishLine(bool whole) {
    if (line_.size() < limits::kLineBytes) {
      if (line_.starts_with(kByteOrderMark)) line_.erase(0, kByteOrderMark.size());
      if (contains(line_, "\x1B")) line_ = withoutColourCodes(line_);
      if (contains(line_, kNoBreakSpace)) absl::StrReplaceAll({{kNoBreakSpace, " "}}, &line_);
      visit_({trimmed(line_), skipSpace(line_, 0), lineStart_, whole});
    }
    line_.clear();
    lineStart_ = position_;
  }

  absl::FunctionRef<void(const Line&)> visit_;
  std::string line_;
  uint64_t lineStart_;
  uint64_t position_;
  char previous_ = 0;
};

}  // namespace

bool Line::startsWord(size_t at) const {
  if (at >= 2 && text[at - 1] == 'Z' && isDigit(text[at - 2])) return true;
  return at == 0 || (!isLetter(text[at - 1]) && text[at - 1] != '_');
}

std::optional<std::string_view> Line::after(std::string_view key) const {
  for (size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    if (startsWord(at)) return trimmed(text.substr(at + key.size()));
  }
  return std::nullopt;
}

void forEachLine(Input& input, absl::FunctionRef<void(const Line&)> visit) {
  LineSplitter splitter(input.prefixOffset(), visit);
  std::string buffer(size_t{64} << 10, '\0');
  while (const size_t count = input.read(buffer)) splitter.feed(std::string_view(buffer).substr(0, count));
  splitter.finish();
}

void forEachLine(std::string_view text, absl::FunctionRef<void(const Line&)> visit) {
  LineSplitter splitter(0, visit);
  splitter.feed(text);
  splitter.finish();
}

}  // namespace opscope
