#include "model/io/lines.h"

#include "model/text/strings.h"

namespace opscope {

void forEachLine(Input& input, absl::FunctionRef<void(std::string_view line, uint64_t offset, bool whole)> visit) {
  constexpr size_t kLongestLine = size_t{1} << 20;
  std::string buffer(size_t{64} << 10, '\0');
  std::string line;
  uint64_t lineStart = 0;
  uint64_t position = 0;
  const auto finishLine = [&](bool whole) {
    if (lineStart == 0 && line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
    if (line.size() < kLongestLine) visit(trimmed(line), lineStart, whole);
    line.clear();
    lineStart = position;
  };
  while (const size_t count = input.read(buffer)) {
    for (const char c : std::string_view(buffer).substr(0, count)) {
      ++position;
      if (c == '\n') {
        finishLine(true);
      } else if (line.size() < kLongestLine) {
        line += c;
      }
    }
  }
  if (!line.empty()) finishLine(false);
}

}  // namespace opscope
