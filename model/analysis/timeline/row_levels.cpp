#include "model/analysis/timeline/row_levels.h"

#include <algorithm>

#include "model/base/cancellation.h"

namespace opscope {

void RowPicture::spread(double left, double right, double busy, double longest, OpId op) {
  const auto width = static_cast<double>(pixels.size());
  if (right < 0 || left > width || pixels.empty()) return;
  const auto first = static_cast<size_t>(std::clamp(left, 0.0, width - 1));
  if (right <= static_cast<double>(first + 1) && left >= 0) return note(first, busy, longest, op);
  for (size_t x = first; x < pixels.size() && static_cast<double>(x) < right; ++x) {
    const double share =
        (std::min(right, static_cast<double>(x + 1)) - std::max(left, static_cast<double>(x))) / (right - left);
    note(x, busy * share, longest * share, op);
  }
}

RowLevels::RowLevels(const SliceColumns& slices, SliceRange row) : row_(row) {
  const auto summarise = [&](size_t count, auto nodeAt) {
    std::vector<Node> level;
    level.reserve((count + kFanOut - 1) / kFanOut);
    for (size_t index = 0; index < count; ++index) {
      stopIfCancelled(index);
      const Node part = nodeAt(index);
      if (index % kFanOut == 0) {
        level.push_back(part);
        continue;
      }
      Node& whole = level.back();
      whole.end = part.end;
      whole.busy += part.busy;
      if (part.longest > whole.longest) std::tie(whole.longest, whole.op) = std::tie(part.longest, part.op);
    }
    levels_.push_back(std::move(level));
  };
  if (row.size() <= kFanOut) return;
  summarise(row.size(), [&](size_t index) {
    const auto slice = static_cast<SliceId>(row.begin + index);
    return Node{slices.start[slice], slices.end(slice), slices.length[slice], slices.length[slice], slices.op[slice]};
  });
  while (levels_.back().size() > kFanOut)
    summarise(levels_.back().size(), [&](size_t index) { return levels_.back()[index]; });
}

class RowLevels::Walk {
 public:
  Walk(const RowLevels& row, const SliceColumns& slices, const PixelScale& scale, RowPicture& picture)
      : row_(row), slices_(slices), range_(scale.range), pixelsPerTick_(scale.pixelsPerTick()), picture_(picture) {}

  // Visits the `parent`th eight of the level that has `depth` levels below it, counting the slices as one.
  void visit(size_t depth, size_t parent) {
    if (depth == 0) return visitSlices(parent);
    const std::vector<Node>& level = row_.levels_[depth - 1];
    const size_t end = std::min(level.size(), (parent + 1) * kFanOut);
    for (size_t index = parent * kFanOut; index < end && level[index].start <= range_.end; ++index) {
      const Node& node = level[index];
      if (node.end < range_.begin) continue;
      if (widthOf(node.end - node.start) > 1) {
        visit(depth - 1, index);
      } else {
        picture_.add(xOf(node.start), xOf(node.end), widthOf(node.busy), widthOf(node.longest), node.op);
      }
    }
  }

 private:
  void visitSlices(size_t parent) {
    const auto first = static_cast<SliceId>(row_.row_.begin + (parent * kFanOut));
    const SliceId end = first + static_cast<SliceId>(std::min<size_t>(kFanOut, row_.row_.end - first));
    for (SliceId slice = first; slice < end && slices_.start[slice] <= range_.end; ++slice) {
      if (slices_.end(slice) < range_.begin) continue;
      const double width = widthOf(slices_.length[slice]);
      const double left = xOf(slices_.start[slice]);
      if (width >= RowPicture::kWidePixels) {
        picture_.wide.push_back(slice);
      } else {
        picture_.add(left, left + width, width, width, slices_.op[slice]);
      }
    }
  }

  double widthOf(Ticks length) const { return static_cast<double>(length) * pixelsPerTick_; }
  double xOf(Ticks time) const { return widthOf(time - range_.begin); }

  const RowLevels& row_;
  const SliceColumns& slices_;
  TimeRange range_;
  double pixelsPerTick_;
  RowPicture& picture_;
};

void RowLevels::draw(const SliceColumns& slices, const PixelScale& scale, RowPicture& picture) const {
  Walk(*this, slices, scale, picture).visit(levels_.size(), 0);
}

}  // namespace opscope
