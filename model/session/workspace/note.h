#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/profile/ids.h"
#include "model/profile/time.h"

namespace opscope {

class Document;

// What a user wrote about a range, a slice or an op. It names its place by times and names, which outlast a reload.
struct Note {
  struct Span {
    double fromNs = 0;
    double toNs = 0;

    bool operator==(const Span&) const = default;
  };

  std::string text;
  std::optional<Span> span;  // Absent for an op. For a job it counts from the earliest rank, whichever are open.
  std::string op;            // Empty for a range.
  std::string track;         // Only for a slice.

  bool operator==(const Note&) const = default;

  static Note onRange(const Document& document, TimeRange range);
  static Note onSlice(const Document& document, SliceId slice);
  // From "FROM:TO=TEXT" or "op:NAME=TEXT", with the times of the document's timeline.
  static std::optional<Note> parse(const Document& document, std::string_view given);

  // Nothing for an op, and for a place outside the profile.
  std::optional<TimeRange> rangeIn(const Document& document) const;
  // kNoSlice unless it is on a slice that the profile has.
  SliceId sliceIn(const Document& document) const;
  // "1.20 ms to 3.40 ms", "gemm at 1.20 ms". It says so if the profile has no such place.
  std::string placeIn(const Document& document) const;
};

using Notes = std::vector<Note>;

// `mine`, and those that `theirs` has gained since both were `base`. So neither side loses what it wrote.
Notes mergeNotes(Notes mine, const Notes& base, const Notes& theirs);

}  // namespace opscope
