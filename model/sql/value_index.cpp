#include "model/sql/value_index.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "model/base/cancellation.h"

namespace opscope::sql {

uint32_t ValueNumbers::numberOf(const Value& value) {
  const auto numberIn = [&](auto& known, const auto& key) {
    const auto [entry, isNew] = known.try_emplace(key, static_cast<uint32_t>(values_.size()));
    if (isNew) values_.push_back(value);
    return entry->second;
  };
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    const auto [entry, isNew] = byAddress_.try_emplace({text->data(), text->size()});
    if (isNew) entry->second = numberIn(byText_, *text);
    return entry->second;
  }
  const auto* whole = std::get_if<int64_t>(&value);
  const uint64_t bits =
      whole != nullptr ? static_cast<uint64_t>(*whole) : std::bit_cast<uint64_t>(opscope::numberOf(value).value_or(0));
  return numberIn(byBits_, std::pair(value.index(), bits));
}

ValueIndex::ValueIndex(const Field::Reader& read, size_t size) : rows_(size), places_(size) {
  ValueNumbers numbers;
  for (RowId row = 0; row < size; ++row) {
    stopIfCancelled(row);
    places_[row] = numbers.numberOf(read(row));
  }
  const std::vector<Value>& met = numbers.values();
  std::vector<uint32_t> order(met.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](uint32_t one, uint32_t other) { return precedes(met[one], met[other]); });
  std::vector<uint32_t> placeOf(met.size());
  for (const uint32_t number : order) {
    // 2 and 2.0 are one value.
    if (values_.empty() || precedes(values_.back(), met[number])) values_.push_back(met[number]);
    placeOf[number] = static_cast<uint32_t>(values_.size() - 1);
  }
  starts_.resize(values_.size() + 1);
  for (uint32_t& place : places_) ++starts_[(place = placeOf[place]) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<RowId> next = starts_;
  for (RowId row = 0; row < size; ++row) rows_[next[places_[row]]++] = row;
}

std::span<const RowId> ValueIndex::rowsWith(const Value& value) const {
  const auto equal = std::ranges::equal_range(values_, value, precedes);
  const auto startOf = [&](auto place) {
    return rows_.begin() + starts_[static_cast<size_t>(place - values_.begin())];
  };
  return {startOf(equal.begin()), startOf(equal.end())};
}

void ValueIndex::putInOrder(std::vector<RowId>& rows) const {
  std::ranges::stable_sort(rows, {}, [&](RowId row) { return places_[row]; });
}

}  // namespace opscope::sql
