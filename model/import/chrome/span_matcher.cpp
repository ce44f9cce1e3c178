#include "model/import/chrome/span_matcher.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace opscope::chrome {

void matchSpans(std::vector<SpanMark> marks,
                absl::FunctionRef<void(const SpanMark* begin, const SpanMark* end)> visit) {
  std::ranges::stable_sort(marks, {}, [](const SpanMark& mark) { return std::pair(mark.key, mark.time); });
  std::vector<const SpanMark*> open;  // Null where one was closed from under others.
  absl::flat_hash_map<uint32_t, std::vector<size_t>> openByName;
  const auto abandonOpen = [&] {
    for (const SpanMark* begin : open) {
      if (begin == nullptr) continue;
      visit(begin, nullptr);
      openByName[begin->name].clear();
    }
    open.clear();
  };
  for (const SpanMark& mark : marks) {
    if (!open.empty() && open.back()->key != mark.key) abandonOpen();
    if (mark.isBegin()) {
      openByName[mark.name].push_back(open.size());
      open.push_back(&mark);
    } else if (open.empty()) {
      visit(nullptr, &mark);
    } else {
      const bool byName = mark.name != 0 && !openByName[mark.name].empty();
      std::vector<size_t>& namesakes = openByName[byName ? mark.name : open.back()->name];
      visit(std::exchange(open[namesakes.back()], nullptr), &mark);
      namesakes.pop_back();
      while (!open.empty() && open.back() == nullptr) open.pop_back();
    }
  }
  abandonOpen();
}

}  // namespace opscope::chrome
