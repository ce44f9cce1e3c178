#pragma once

#include <vector>

#include "model/profile/profile.h"

namespace opscope {

// Maps time to pixels across a view.
struct PixelScale {
  TimeRange range;
  int pixels = 1;

  double pixelsPerTick() const { return pixels / static_cast<double>(std::max<Ticks>(range.length(), 1)); }
  // Subtracts as integers first, so that nanoseconds stay sharp an hour into a profile.
  double xOf(Ticks time) const { return static_cast<double>(time - range.begin) * pixelsPerTick(); }
  Ticks timeAt(double x) const { return range.begin + std::llround(x / pixelsPerTick()); }
};

// What one row looks like at some zoom.
struct RowPicture {
  struct Pixel {
    float busy = 0;      // The share of the pixel's time that narrow slices cover.
    float longest = -1;  // The width of the longest of them, or less than 0 if there is none.
    OpId op = 0;         // That one's op.
  };

  static constexpr double kWidePixels = 2;

  std::vector<Pixel> pixels;
  std::vector<SliceId> wide;  // Slices of kWidePixels or more, in order.

  void reset(int width) {
    pixels.assign(static_cast<size_t>(width), {});
    wide.clear();
  }
  // Adds narrow slices that are busy for `busy` pixels in all, between x = `left` and `right`.
  void add(double left, double right, double busy, double longest, OpId op) {
    const bool inside = left >= 0 && right < static_cast<double>(pixels.size());
    if (inside && static_cast<int>(left) == static_cast<int>(right))
      return note(static_cast<size_t>(static_cast<int>(left)), busy, longest, op);
    spread(left, right, busy, longest, op);
  }

 private:
  void spread(double left, double right, double busy, double longest, OpId op);
  void note(size_t x, double busy, double longest, OpId op) {
    Pixel& pixel = pixels[x];
    pixel.busy += static_cast<float>(busy);
    pixel.op = static_cast<float>(longest) > pixel.longest ? op : pixel.op;
    pixel.longest = std::max(pixel.longest, static_cast<float>(longest));
  }
};

// Summaries of a row's slices in eights, of those in eights, and so on, so that a picture costs what its pixels cost.
class RowLevels {
 public:
  RowLevels() = default;
  RowLevels(const SliceColumns& slices, SliceRange row);

  // Adds to `picture`, which may hold other rows already. A summary that is at most a pixel wide is not opened, so
  // busy time is exact in sum, and in place to within a pixel.
  void draw(const SliceColumns& slices, const PixelScale& scale, RowPicture& picture) const;

 private:
  struct Node {
    Ticks start;
    Ticks end;
    Ticks busy;
    Ticks longest;
    OpId op;
  };
  class Walk;

  static constexpr size_t kFanOut = 8;

  SliceRange row_;
  std::vector<std::vector<Node>> levels_;  // The finest first.
};

}  // namespace opscope
