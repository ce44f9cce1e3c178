#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opscope {

// The rows of a table that others refer to. Add them all, and seal it before finding any.
template <typename Row>
class ById {
 public:
  void add(int64_t id, Row row) { rows_.emplace_back(id, std::move(row)); }
  void seal() {
    if (!std::ranges::is_sorted(rows_, {}, &Entry::first)) std::ranges::stable_sort(rows_, {}, &Entry::first);
  }

  bool empty() const { return rows_.empty(); }

  // All of that id.
  auto allOf(int64_t id) const { return std::ranges::equal_range(rows_, id, {}, &Entry::first); }

  // Null if there is none.
  const Row* find(int64_t id) const {
    if (rows_.empty()) return nullptr;
    // Ids mostly count up without a gap.
    const uint64_t place = static_cast<uint64_t>(id) - static_cast<uint64_t>(rows_[0].first);
    if (place < rows_.size() && rows_[place].first == id) return &rows_[place].second;
    const auto found = std::ranges::lower_bound(rows_, id, {}, &Entry::first);
    return found != rows_.end() && found->first == id ? &found->second : nullptr;
  }

  Row at(int64_t id) const {
    const Row* row = find(id);
    return row != nullptr ? *row : Row();
  }

 private:
  using Entry = std::pair<int64_t, Row>;

  std::vector<Entry> rows_;
};

// The same for texts, which may be millions.
class TextsById {
 public:
  void add(int64_t id, std::string_view text) {
    places_.add(id, {all_.size(), text.size()});
    all_.append(text);
  }
  void seal() { places_.seal(); }

  // Empty if there is none.
  std::string_view at(std::optional<int64_t> id) const {
    const auto [offset, size] = id ? places_.at(*id) : Place();
    return std::string_view(all_).substr(offset, size);
  }

 private:
  using Place = std::pair<size_t, size_t>;

  ById<Place> places_;
  std::string all_;
};

}  // namespace opscope
