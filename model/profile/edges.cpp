#include "model/profile/edges.h"

#include <algorithm>
#include <mutex>

#include "model/base/sorting.h"

namespace opscope {

struct Edges::ByOrigin {
  std::once_flag made;
  std::vector<Edge> edges;
};

Edges::Edges(std::vector<Edge> edges) : edges_(std::move(edges)), byOrigin_(std::make_shared<ByOrigin>()) {
  const auto order = [](Edge edge) { return std::pair(edge.to, edge.from); };
  sortRuns(edges_, {}, order);
}

void Edges::append(const Edges& other, SliceId firstSlice) {
  for (const Edge edge : other) edges_.push_back({edge.from + firstSlice, edge.to + firstSlice});
  byOrigin_ = std::make_shared<ByOrigin>();
}

std::span<const Edge> Edges::into(SliceId slice) const {
  const auto first = std::ranges::lower_bound(edges_, slice, {}, &Edge::to);
  return {first, std::find_if(first, edges_.end(), [&](Edge edge) { return edge.to != slice; })};
}

std::span<const Edge> Edges::outOf(SliceRange slices) const {
  std::vector<Edge>& sorted = byOrigin_->edges;
  std::call_once(byOrigin_->made, [&] { std::ranges::sort(sorted = edges_); });
  return {std::ranges::lower_bound(sorted, slices.begin, {}, &Edge::from),
          std::ranges::lower_bound(sorted, slices.end, {}, &Edge::from)};
}

}  // namespace opscope
