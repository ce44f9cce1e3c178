#include "views/pages/timeline/scene.h"

#include <algorithm>
#include <cmath>

#include "model/base/parallel.h"

namespace opscope {
namespace {

// Every colour that a slice can have, mixed once for each frame.
class Colours {
 public:
  struct Set {
    QRgb fill;
    QRgb edge;
    QRgb ink;
    std::array<QRgb, 4> byDensity;
  };

  explicit Colours(const Theme& theme) {
    constexpr double kDimmed = 0.25;
    for (size_t look = 0; look < kLooks; ++look) {
      const OpClass opClass = look < kOpClasses.size() ? kOpClasses[look] : OpClass::Other;
      for (const bool lit : {false, true}) {
        const double share = (look < kFraming ? 1 : (look == kFraming ? 0.45 : 0.2)) * (lit ? 1 : kDimmed);
        const QColor fill = mixed(look == kUsersFrame ? theme.accent : theme.fillOf(opClass), theme.canvas, share);
        Set& set = sets_[look][lit ? 1 : 0];
        set.fill = fill.rgb();
        set.edge = look == kUsersFrame ? mixed(theme.accent, theme.canvas, 2 * share).rgb()
                                       : mixed(theme.edgeOf(opClass), theme.canvas, share).rgb();
        set.ink = (lit ? (look == kLibraryFrame ? theme.muted : inkOn(fill)) : mixed(theme.muted, fill, 0.7)).rgb();
        for (size_t step = 0; step < set.byDensity.size(); ++step) {
          set.byDensity[step] = mixed(fill, theme.canvas, 0.55 + (0.15 * static_cast<double>(step))).rgb();
        }
      }
    }
  }

  // What only frames other slices is paler than they are.
  const Set& of(const Op& op, bool lit) const {
    constexpr EnumSet<OpKind> kFramingKinds = {OpKind::Annotation, OpKind::Frame, OpKind::Wait, OpKind::Step,
                                               OpKind::Span};
    size_t look = op.opClass == OpClass::Other && kFramingKinds.contains(op.kind) ? size_t{kFraming}
                                                                                  : static_cast<size_t>(op.opClass);
    if (op.isLibraryFrame()) look = kLibraryFrame;
    if (op.isUsersFrame()) look = kUsersFrame;
    return sets_[look][lit ? 1 : 0];
  }

 private:
  // The looks that follow those of the classes.
  enum : uint8_t { kFraming = kOpClasses.size(), kLibraryFrame, kUsersFrame, kLooks };

  std::array<std::array<Set, 2>, kLooks> sets_{};
};

class SceneBuilder {
 public:
  explicit SceneBuilder(const TimelineFrame& frame)
      : frame_(frame),
        profile_(frame.profile()),
        colours_(frame.theme),
        scale_{frame.range, frame.device(frame.geometry.plot.width())} {}

  TimelineScene build() && {
    for (const Lane& lane : frame_.lanes) {
      clipTop_ = frame_.visibleTopOf(lane);
      clipBottom_ = std::min(lane.bottom(), frame_.geometry.plot.height());
      if (lane.kind == Lane::Kind::Track) addTrack(lane);
      if (lane.kind == Lane::Kind::Series) addSeries(lane);
      if (lane.kind == Lane::Kind::Group && lane.folded) addGroupSummary(lane);
    }
    std::vector<RowPicture> pictures(rows_.size());
    parallelFor(rows_.size(), [&](size_t index) {
      pictures[index].reset(scale_.pixels);
      const Row& row = rows_[index];
      if (row.stack != nullptr)
        return row.stack->levels[row.row].draw(row.stack->drawn.slices, scale_, pictures[index]);
      frame_.document.index().tracks[row.track].rows[row.row].draw(profile_.slices, scale_, pictures[index]);
    });
    for (size_t index = 0; index < rows_.size(); ++index) addPicture(rows_[index], pictures[index]);
    return std::move(scene_);
  }

 private:
  struct Row {
    TrackId track;
    size_t row;
    double top;
    double bottom;
    const Lane* labelled;  // Its lane, or null for a thin row.
    int clipTop;
    int clipBottom;
    const FoldedStack* stack;
  };

  void addTrack(const Lane& lane) {
    const size_t rows = lane.rowsIn(profile_).size();
    for (size_t row = 0; row < (lane.folded ? std::min(rows, TimelineFrame::kMostThinRows) : rows); ++row) {
      const auto [top, bottom] = TimelineFrame::rowBand(lane, row, rows);
      if (top >= clipBottom_) break;
      addRow(lane.index, row, top, bottom, lane.folded ? nullptr : &lane, lane.stack);
    }
  }

  // A thin line for each of the group's first tracks, showing its fullest row.
  void addGroupSummary(const Lane& lane) {
    const std::vector<TrackId>& tracks = frame_.document.index().groups[lane.index].tracks;
    for (size_t line = 0; line < std::min(tracks.size(), TimelineFrame::kMostThinRows); ++line) {
      const std::vector<SliceRange>& rows = profile_.tracks[tracks[line]].rows;
      const auto [top, bottom] = TimelineFrame::rowBand(lane, line, tracks.size());
      const auto fullest = std::ranges::max_element(rows, {}, &SliceRange::size);
      addRow(tracks[line], static_cast<size_t>(fullest - rows.begin()), top, bottom, nullptr);
    }
  }

  void addRow(TrackId track, size_t row, double top, double bottom, const Lane* labelled,
              const FoldedStack* stack = nullptr) {
    if (bottom > clipTop_ && top < clipBottom_)
      rows_.push_back({track, row, top, bottom, labelled, clipTop_, clipBottom_, stack});
  }

  void addPicture(const Row& place, const RowPicture& picture) {
    const auto [track, row, top, bottom, labelled, clipTop, clipBottom, stack] = place;
    std::tie(clipTop_, clipBottom_) = std::pair(clipTop, clipBottom);
    const size_t firstRun = scene_.runs.size();
    addNarrow(picture, firstRun);
    for (const SliceId slice : picture.wide)
      addWide(stack != nullptr ? stack->ids[slice] : slice, top, bottom, labelled);
    // A folded row has slices of its own row and of those below.
    const std::vector<SliceRange>& rows = profile_.tracks[track].rows;
    for (size_t from = row; frame_.highlight != nullptr && from < (stack != nullptr ? rows.size() : row + 1); ++from)
      addNarrowHighlights(rows[from], place);
    const bool edged = labelled != nullptr;
    scene_.bands.push_back({frame_.device(std::max<double>(top, clipTop_)),
                            frame_.device(std::min<double>(bottom, clipBottom_)), edged && top >= clipTop_,
                            edged && bottom <= clipBottom_, firstRun, scene_.runs.size()});
  }

  void addNarrow(const RowPicture& picture, size_t firstRun) {
    for (int x = 0; x < scale_.pixels; ++x) {
      const RowPicture::Pixel& pixel = picture.pixels[static_cast<size_t>(x)];
      if (pixel.longest < 0) continue;
      const QRgb colour =
          coloursOf(pixel.op, frame_.highlight == nullptr).byDensity[std::min(static_cast<int>(pixel.busy * 4), 3)];
      if (scene_.runs.size() > firstRun && scene_.runs.back().right == x && scene_.runs.back().fill == colour) {
        ++scene_.runs.back().right;
      } else {
        scene_.runs.push_back({x, x + 1, colour, colour});
      }
    }
  }

  void addWide(SliceId slice, double top, double bottom, const Lane* labelled) {
    constexpr double kLabelFrom = 32;
    constexpr double kLabelInset = 4;
    const OpId op = profile_.slices.op[slice];
    const Colours::Set& set = coloursOf(op, frame_.highlight == nullptr || frame_.highlight->contains(slice));
    const auto pixelOf = [&](Ticks time) { return qRound(std::clamp(scale_.xOf(time), 0.0, scale_.pixels + 1.0)); };
    const int left = pixelOf(profile_.slices.start[slice]);
    int right = pixelOf(profile_.slices.end(slice));
    if (right - left > 3) --right;  // Parts it from its neighbour.
    right = std::min(right, scale_.pixels);
    if (right <= left) return;
    scene_.runs.push_back({left, right, set.fill, right - left > 3 ? set.edge : set.fill});
    if (labelled == nullptr) return;
    const QRectF rect(left / frame_.pixelRatio, top, (right - left) / frame_.pixelRatio, bottom - top);
    if (profile_.ops[op].kind == OpKind::Wait)
      scene_.hatches.push_back(rect & QRectF(0, clipTop_, rect.right(), clipBottom_ - clipTop_));
    if (rect.width() < kLabelFrom || (labelled->pinned && bottom > clipBottom_)) return;
    scene_.labels.push_back({rect.adjusted(kLabelInset, 0, -kLabelInset / 2, 0), op, set.ink, labelled->pinned});
  }

  // A lit slice shows even where a longer one would have had its pixel.
  void addNarrowHighlights(SliceRange row, const Row& place) {
    std::span<const SliceId> lit = frame_.highlight->within(profile_.slicesWithin(row, frame_.range));
    while (!lit.empty()) {
      const SliceId slice = lit.front();
      const double left = scale_.xOf(profile_.slices.start[slice]);
      lit = lit.subspan(1);
      if (scale_.xOf(profile_.slices.end(slice)) - left >= RowPicture::kWidePixels) continue;
      const int x = std::clamp(static_cast<int>(left), 0, scale_.pixels - 1);
      const QRgb colour = coloursOf(profile_.slices.op[slice], true).edge;
      if (place.stack == nullptr || place.stack->showsIn(slice, place.row))
        scene_.runs.push_back({x, std::min(x + frame_.device(1), scale_.pixels), colour, colour});
      const Ticks nextPixel = scale_.timeAt(x + 1);
      lit = {std::ranges::partition_point(lit, [&](SliceId one) { return profile_.slices.start[one] < nextPixel; }),
             lit.end()};
    }
  }

  void addSeries(const Lane& lane) {
    const auto [series, levels] = frame_.document.index().series[lane.index].values(true);
    ValueRange axis = levels.extremes();
    axis.extend({0, 0});
    const int top = frame_.device(lane.top + 5);
    const int bottom = frame_.device(lane.bottom() - Lane::kPadding - 1);
    const double halfSpan = (axis.high / 2) - (axis.low / 2);  // Halved, so that it cannot overflow.
    const auto yOf = [&](double value) {
      return bottom - (halfSpan > 0 ? qRound(((value / 2) - (axis.low / 2)) / halfSpan * (bottom - top)) : 0);
    };
    TimelineScene::Curve curve{frame_.device(clipTop_), frame_.device(clipBottom_), yOf(0), {}};
    for (const ValueRange values : levels.draw(series, scale_)) {
      curve.columns.push_back(values.valid() ? std::pair(yOf(values.high), yOf(values.low) + frame_.device(1))
                                             : std::pair(0, 0));
    }
    scene_.curves.push_back(std::move(curve));
  }

  const Colours::Set& coloursOf(OpId op, bool lit) {
    scene_.classes.insert(profile_.ops[op].opClass);
    return colours_.of(profile_.ops[op], lit);
  }

  const TimelineFrame& frame_;
  const Profile& profile_;
  Colours colours_;
  PixelScale scale_;
  std::vector<Row> rows_;
  int clipTop_ = 0;
  int clipBottom_ = 0;
  TimelineScene scene_;
};

}  // namespace

TimelineScene layOutTimeline(const TimelineFrame& frame) { return SceneBuilder(frame).build(); }

}  // namespace opscope
