#include "model/io/lines.h"

#include "model/text/strings.h"

namespace opscope {
namespace {

void dropColourCodes(std::string& line) {
  size_t kept = line.find("\x1B[");
  if (kept == std::string::npos) return;
  for (size_t at = kept; at < line.size(); ++at) {
    if (line.compare(at, 2, "\x1B[") != 0) {
      line[kept++] = line[at];
    } else {
      at = std::min(line.find_first_not_of("0123456789;?", at + 2), line.size());
    }
  }
  line.resize(kept);
}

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
      } else if (line_.size() < kLongestLine) {
        line_ += c;
      }
      previous_ = c;
    }
  }

  void finish() {
    if (!line_.empty()) finishLine(false);
  }

 private:
  static constexpr size_t kLongestLine = size_t{1} << 20;

  void finishLine(bool whole) {
    if (line_.size() < kLongestLine) {
      if (line_.starts_with(kByteOrderMark)) line_.erase(0, kByteOrderMark.size());
      dropColourCodes(line_);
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

std::optional<std::string_view> Line::after(std::string_view key) const {
  for (size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    if (at == 0 || (!isLetter(text[at - 1]) && text[at - 1] != '_')) return trimmed(text.substr(at + key.size()));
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
