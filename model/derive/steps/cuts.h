#pragma once

#include <optional>
#include <vector>

#include "model/derive/steps/likeness.h"

namespace opscope {

// Of tokens, from `begin` up to, and without, `end`.
struct Segment {
  uint32_t begin = 0;
  uint32_t end = 0;
  bool regular = true;

  uint32_t size() const { return end - begin; }
  Names of(Names names) const { return names.subspan(begin, size()); }
  bool operator==(const Segment&) const = default;
};

using Positions = std::vector<uint32_t>;

// One way to cut tokens into segments: at the same distance before each occurrence of an anchor.
struct Cutting {
  uint32_t anchor = 0;  // Its first occurrence.
  uint32_t period = 0;  // The median distance between cuts. The last segment is this long, unless the tokens end.
  Segment model;        // One of that length.
  std::vector<Segment> segments;
};

// Where the anchors occur: for each of the lowest counts, the first and the last few names that have it.
std::vector<std::vector<Positions>> anchorsByCount(Names names, size_t nameCount);

// The cuts are moved back to where the repetition starts. Nothing if the segments' lengths alone rule out a loop.
std::optional<Cutting> cutAt(Names names, const Positions& anchor);

// Sets which segments are regular, and drops a last one that is short and not. False unless that makes a loop.
bool judgeSegments(Names names, Likeness& likeness, Cutting& cutting);

}  // namespace opscope
