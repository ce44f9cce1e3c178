#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <vector>

#include "model/sql/relation.h"

namespace opscope::sql {

// The rows of a column, grouped by their values, and those in SQL's order.
class ValueIndex {
 public:
  // It refers to the reader's texts.
  ValueIndex(const Field::Reader& read, size_t size);

  std::span<const RowId> rows() const { return rows_; }
  std::span<const RowId> rowsWith(const Value& value) const;
  void putInOrder(std::vector<RowId>& rows) const;

 private:
  std::vector<Value> values_;
  std::vector<RowId> starts_;  // In `rows_`, for each of those and for the end.
  std::vector<RowId> rows_;
  std::vector<uint32_t> places_;  // By row: into `values_`.
};

// Numbers distinct values as they are met. The texts must stay where they are.
class ValueNumbers {
 public:
  uint32_t numberOf(const Value& value);
  const std::vector<Value>& values() const { return values_; }

 private:
  std::vector<Value> values_;
  absl::flat_hash_map<std::string_view, uint32_t> byText_;
  absl::flat_hash_map<std::pair<size_t, uint64_t>, uint32_t> byBits_;
  // Rows share their texts, and a kernel's name is slow to hash.
  absl::flat_hash_map<std::pair<const void*, size_t>, uint32_t> byAddress_;
};

}  // namespace opscope::sql
