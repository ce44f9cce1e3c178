#include <algorithm>
#include <cmath>

#include "model/analysis/ops/grouping.h"
#include "model/derive/steps/step_finder.h"
#include "model/sql/relations.h"

namespace opscope::sql {
namespace {

using enum CellType;
using Sharing = Field::Sharing;

// Of the whole numbers below `size`, those between the bounds.
RowRange numbersWithin(double least, double most, size_t size) {
  const auto held = [&](double bound) { return static_cast<RowId>(std::clamp(bound, 0.0, static_cast<double>(size))); };
  return {held(std::ceil(least)), std::max(held(std::ceil(least)), held(std::floor(most) + 1))};
}

// Remembers the last, since slices are mostly read in order.
class TrackFinder {
 public:
  explicit TrackFinder(const Profile& profile) : profile_(&profile) {}

  TrackId of(SliceId slice) {
    if (!profile_->tracks[last_].slices.contains(slice)) last_ = profile_->trackOf(slice);
    return last_;
  }

 private:
  const Profile* profile_;
  TrackId last_ = 0;
};

class SliceFields {
 public:
  explicit SliceFields(const Profile& profile) : profile_(profile) {}

  std::vector<Field> all() const {
    const Profile* profile = &profile_;
    const SliceColumns* slices = &profile_.slices;
    return {
        {"id", Integer, "Its number", reading([](SliceId slice) { return int64_t{slice}; }), Sharing::None, true,
         [slices](double least, double most) { return std::vector{numbersWithin(least, most, slices->size())}; }},
        ofOp("name", "Its op, as recorded", [](const Op& op) { return std::string_view(op.name); }),
        ofOp("category", "The producer's own category", [](const Op& op) { return std::string_view(op.category); }),
        ofOp("class", "The kind of work", [](const Op& op) { return idOf(op.opClass); }),
        ofOp("side", "host or device", [](const Op& op) { return idOf(op.side); }),
        ofOp("section",
             "device, host or another table of ops. Sections cover the same time, so never add them together",
             [](const Op& op) { return idOf(op.section); }),
        {"rank", Integer, "In a job of several processes",
         ofTrack([profile](TrackId track) { return rankOf(*profile, profile->tracks[track].group); })},
        trackField(),
        timeField(
            "start_ns", "From the profile's start", [slices](SliceId slice) { return slices->start[slice]; }, true),
        timeField(
            "end_ns", "Likewise", [slices](SliceId slice) { return slices->end(slice); }, true),
        timeField(
            "duration_ns", "How long it took", [slices](SliceId slice) { return slices->length[slice]; }, false),
        timeField(
            "self_ns", "Its length less the slices directly inside it",
            [slices](SliceId slice) { return slices->self[slice]; }, false),
        depthField(),
        {"parent", Integer, "The slice around it",
         reading([slices](SliceId slice) { return sliceOrNull(slices->parent[slice]); }), Sharing::Few, true},
        {"launch", Integer, "For device work, the call that launched it",
         reading([profile](SliceId slice) { return sliceOrNull(launchOf(*profile, slice)); }), Sharing::Few, true},
        ownerField("operator", "The framework's operator that it is, or that ran or launched it", GroupBy::Operator),
        ownerField("module", "The module that it belongs to", GroupBy::Module),
        ownerField("source", "The line of the user's own that it belongs to", GroupBy::Source),
        stepField(),
        {"op", Integer, "Its row of ops",
         reading([profile](SliceId slice) { return int64_t{profile->identityOf(profile->slices.op[slice])}; })},
    };
  }

 private:
  // Most slices are the host's, and need no search.
  static SliceId launchOf(const Profile& profile, SliceId slice) {
    return profile.opOf(slice).side == Side::Device ? profile.launchOf(slice) : kNoSlice;
  }

  template <typename Get>
  Field ofOp(const char* name, const char* meaning, Get get) const {
    return {name, Text, meaning, [&profile = profile_, get]() -> Field::Reader {
              std::vector<std::string_view> byOp(profile.ops.size());
              std::ranges::transform(profile.ops, byOp.begin(), get);
              return
                  [&profile, byOp = std::move(byOp)](SliceId slice) { return Value(byOp[profile.slices.op[slice]]); };
            }};
  }

  template <typename Get>
  std::function<Field::Reader()> ofTrack(Get get) const {
    return [&profile = profile_, get]() -> Field::Reader {
      return [get, tracks = TrackFinder(profile)](SliceId slice) mutable { return Value(get(tracks.of(slice))); };
    };
  }

  Field trackField() const {
    return {.name = "track",
            .type = Integer,
            .meaning = "Its thread or stream: an id of tracks",
            .open = ofTrack([](TrackId track) { return int64_t{track}; }),
            .within = [&tracks = profile_.tracks](double least, double most) {
              const RowRange ids = numbersWithin(least, most, tracks.size());
              std::vector<RowRange> ranges;
              for (TrackId track = ids.begin; track < ids.end; ++track) ranges.push_back(tracks[track].slices);
              return ranges;
            }};
  }

  template <typename Get>
  Field timeField(const char* name, const char* meaning, Get get, bool risesInEachRow) const {
    const Clock clock = profile_.clock;
    Field field{name, typeOfTimes(clock), meaning, reading([=](SliceId slice) { return nsOf(get(slice), clock); }),
                Sharing::Few};
    if (!risesInEachRow) return field;
    field.within = [&tracks = profile_.tracks, clock, get](double least, double most) {
      const auto firstNot = [&](SliceRange row, auto isEarly) {
        while (row.size() > 0) {
          const auto middle = static_cast<SliceId>(row.begin + (row.size() / 2));
          row = isEarly(clock.toNs(get(middle))) ? SliceRange{middle + 1, row.end} : SliceRange{row.begin, middle};
        }
        return row.begin;
      };
      std::vector<RowRange> ranges;
      for (const Track& track : tracks) {
        for (const SliceRange row : track.rows) {
          const SliceId first = firstNot(row, [&](double ns) { return ns < least; });
          ranges.push_back({first, firstNot({first, row.end}, [&](double ns) { return ns <= most; })});
        }
      }
      return ranges;
    };
    return field;
  }

  Field depthField() const {
    return {"depth", Integer, "The number of slices around it", [&slices = profile_.slices]() -> Field::Reader {
              constexpr uint32_t kUnknown = UINT32_MAX;
              std::vector<uint32_t> depths(slices.size(), kUnknown);
              std::vector<SliceId> chain;
              for (SliceId slice = 0; slice < slices.size(); ++slice) {
                SliceId outer = slice;
                for (; outer != kNoSlice && depths[outer] == kUnknown; outer = slices.parent[outer])
                  chain.push_back(outer);
                for (uint32_t depth = outer == kNoSlice ? 0 : depths[outer] + 1; !chain.empty(); chain.pop_back())
                  depths[chain.back()] = depth++;
              }
              return [depths = std::move(depths)](SliceId slice) { return Value(int64_t{depths[slice]}); };
            }};
  }

  Field ownerField(const char* name, const char* meaning, GroupBy by) const {
    return {name, Text, meaning, [&profile = profile_, by]() -> Field::Reader {
              if (by != GroupBy::Operator && !isUseful(by, profile)) return [](SliceId /*slice*/) { return Value(); };
              return [owners = std::make_shared<Attribution>(profile, by)](SliceId slice) {
                const Owner owner = owners->of(slice);
                return owner.op == Owner::kNoOp ? Value() : owners->nameOf(owner);
              };
            }};
  }

  Field stepField() const {
    return {"step", Integer, "The step that it began in, or for device work that launched it: an id of steps",
            [&profile = profile_]() -> Field::Reader {
              return [&profile, steps = std::make_shared<StepFinder>(profile)](SliceId slice) {
                const Request request = profile.opOf(slice).section == Section::DeviceOps
                                            ? requestOf(profile, slice, profile.launchOf(slice))
                                            : Request{slice, profile.slices.start[slice]};
                const StepFinder::Place place = steps->placeOf(request);
                return place.step >= 0 && request.time < place.end ? Value(int64_t{place.step} + 1) : Null();
              };
            }};
  }

  const Profile& profile_;
};

}  // namespace

Relation slicesOf(const Profile& profile) {
  return {"slices", "Each call on a thread or a stream", [&profile] { return profile.slices.size(); },
          SliceFields(profile).all()};
}

}  // namespace opscope::sql
