#pragma once

#include <compare>
#include <memory>
#include <span>
#include <vector>

#include "model/profile/ids.h"

namespace opscope {

// One slice caused, or handed something to, another.
struct Edge {
  SliceId from;
  SliceId to;

  auto operator<=>(const Edge&) const = default;
};

// The edges of one kind, in order of their `to`, and indexed both ways.
class Edges {
 public:
  Edges() : Edges(std::vector<Edge>()) {}
  explicit Edges(std::vector<Edge> edges);

  // Those of `other`, whose slices now start at `firstSlice`, after all that are here.
  void append(const Edges& other, SliceId firstSlice);

  std::span<const Edge> into(SliceId slice) const;
  // In order of their `from`. The first call makes that index, so a command that never asks does not pay for it.
  std::span<const Edge> outOf(SliceRange slices) const;
  std::span<const Edge> outOf(SliceId slice) const { return outOf({slice, slice + 1}); }

  size_t size() const { return edges_.size(); }
  bool empty() const { return edges_.empty(); }
  auto begin() const { return edges_.begin(); }
  auto end() const { return edges_.end(); }

 private:
  struct ByOrigin;

  std::vector<Edge> edges_;
  std::shared_ptr<ByOrigin> byOrigin_;
};

}  // namespace opscope
