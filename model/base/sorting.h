#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

#include "model/base/cancellation.h"

namespace opscope {

// As std::ranges::stable_sort, but quick where the values come in long sorted runs, as producers write them.
template <typename Range, typename Less = std::ranges::less, typename Key = std::identity>
void sortRuns(Range& values, Less less = {}, Key key = {}) {
  const auto precedes = [&](const auto& one, const auto& other) {
    return less(std::invoke(key, one), std::invoke(key, other));
  };
  using Iterator = std::ranges::iterator_t<Range>;
  struct Run {
    Iterator begin;
    size_t merges = 0;
  };
  std::vector<Run> runs;
  const auto mergeLastTwo = [&](Iterator end) {
    const Iterator middle = runs.back().begin;
    runs.pop_back();
    if (++runs.back().merges > 4) stopIfCancelled();
    std::inplace_merge(std::upper_bound(runs.back().begin, middle, *middle, precedes), middle,
                       std::lower_bound(middle, end, *(middle - 1), precedes), precedes);
  };
  for (Iterator next = values.begin(); next != values.end();) {
    runs.push_back({next});
    next = std::is_sorted_until(next, values.end(), precedes);
    while (runs.size() > 1 && runs.back().merges == runs[runs.size() - 2].merges) mergeLastTwo(next);
  }
  while (runs.size() > 1) mergeLastTwo(values.end());
}

// As std::ranges::lower_bound, but quick where the answer is at `guess` or a little after it.
template <typename Range, typename Value, typename Key>
auto lowerBoundNear(const Range& values, std::ranges::iterator_t<const Range> guess, const Value& wanted, Key key) {
  if (guess != values.begin() && !(std::invoke(key, *(guess - 1)) < wanted))
    return std::ranges::lower_bound(values.begin(), guess, wanted, {}, key);
  ptrdiff_t reach = 1;
  for (; reach < values.end() - guess && std::invoke(key, guess[reach - 1]) < wanted; reach *= 2) guess += reach;
  return std::ranges::lower_bound(guess, guess + std::min(reach, values.end() - guess), wanted, {}, key);
}

}  // namespace opscope
