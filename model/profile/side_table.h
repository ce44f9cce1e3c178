#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/profile/ids.h"

namespace opscope {

// Facts that only some slices have. A Row names its `slice`; in a finished profile, rows are in that order.
template <typename Row>
class SideTable {
 public:
  SideTable() = default;
  explicit SideTable(std::vector<Row> rows) : rows_(std::move(rows)) {}

  void append(const Row& row) { rows_.push_back(row); }

  // Adds the rows of `other`, each as `renumber` leaves it, after those that are there. A row that is left with
  // kNoSlice is dropped.
  template <typename Renumber>
  void append(const SideTable& other, Renumber renumber) {
    const auto before = std::ssize(rows_);
    for (Row row : other) {
      renumber(row);
      if (row.slice != kNoSlice) rows_.push_back(row);
    }
    const std::span<Row> added(rows_.begin() + before, rows_.end());
    if (!std::ranges::is_sorted(added, {}, &Row::slice)) std::ranges::stable_sort(added, {}, &Row::slice);
  }

  std::span<const Row> of(SliceId slice) const { return std::ranges::equal_range(rows_, slice, {}, &Row::slice); }

  size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }
  const Row& operator[](size_t index) const { return rows_[index]; }
  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }

 private:
  std::vector<Row> rows_;
};

}  // namespace opscope
