#include "model/digest/compare/matching.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <deque>

#include "model/text/strings.h"

namespace opscope {

std::vector<MatchedItem> matchItems(std::span<const std::vector<RunItem>> runs) {
  std::vector<MatchedItem> matched;
  std::vector<const RunItem*> firstSeen;
  for (size_t run = 0; run < runs.size(); ++run) {
    std::vector<const RunItem*> left;
    for (const RunItem& item : runs[run]) left.push_back(&item);
    std::ranges::stable_sort(
        left, [](const RunItem* one, const RunItem* other) { return naturallyLess(one->name, other->name); });
    for (size_t key = 0; key < RunItem::kKeys; ++key) {
      absl::flat_hash_map<std::string_view, std::deque<size_t>> open;
      for (size_t row = 0; row < matched.size(); ++row) {
        if (matched[row][run] == nullptr && !firstSeen[row]->keys[key].empty())
          open[firstSeen[row]->keys[key]].push_back(row);
      }
      std::erase_if(left, [&](const RunItem* item) {
        const auto rows = open.find(item->keys[key]);
        if (rows == open.end() || rows->second.empty()) return false;
        matched[rows->second.front()][run] = item;
        rows->second.pop_front();
        return true;
      });
    }
    for (const RunItem* item : left) {
      matched.emplace_back(runs.size())[run] = item;
      firstSeen.push_back(item);
    }
  }
  return matched;
}

}  // namespace opscope
