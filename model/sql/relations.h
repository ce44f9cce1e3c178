#pragma once

#include "model/digest/capture.h"
#include "model/sql/relation.h"

namespace opscope::sql {

// They refer to the capture, and `slices` is the first.
std::vector<Relation> relationsOf(const Capture& capture);
Relation slicesOf(const Profile& profile);

// A time is whole wherever the format's clock counts nanoseconds.
inline CellType typeOfTimes(const Clock& clock) { return clock.ticksPerNs == 1 ? CellType::Integer : CellType::Number; }
inline Value nsOf(Ticks ticks, const Clock& clock) { return clock.ticksPerNs == 1 ? Value(ticks) : clock.toNs(ticks); }

inline std::optional<SliceId> sliceNamedBy(const Value& value, const Profile& profile) {
  const double id = numberOf(value).value_or(-1);
  return id >= 0 && id < static_cast<double>(profile.slices.size()) ? std::optional(static_cast<SliceId>(id))
                                                                    : std::nullopt;
}

inline Value rankOf(const Profile& profile, GroupId group) {
  const std::optional<int64_t> rank = profile.groups[group].rank ? profile.groups[group].rank : profile.rank;
  return rank ? Value(*rank) : Null();
}

}  // namespace opscope::sql
