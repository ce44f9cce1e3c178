#include "model/derive/steps/cuts.h"

#include <algorithm>
#include <functional>
#include <map>
#include <span>

#include "model/base/cancellation.h"

namespace opscope {
namespace {

constexpr size_t kMostCounts = 64;
constexpr size_t kAnchorsAtEachEnd = 4;
constexpr uint32_t kShortestPeriod = 3;

// Of cuts that must agree, and of segments that must be regular.
bool isThreeQuarters(size_t part, size_t whole) { return part * 4 >= whole * 3; }

uint32_t phaseShiftOf(Names names, const Positions& anchor, uint32_t period) {
  constexpr size_t kMostVoters = 32;  // Spread evenly, they tell as much as all would.
  Positions voters(std::min(anchor.size(), kMostVoters));
  for (size_t at = 0; at < voters.size(); ++at) voters[at] = anchor[at * anchor.size() / voters.size()];
  uint32_t shift = 0;
  for (; shift + 1 < period && shift < anchor[0]; ++shift) {
    size_t agreeing = 0;
    for (const uint32_t voter : voters) agreeing += names[voter - shift - 1] == names[anchor[0] - shift - 1] ? 1 : 0;
    if (!isThreeQuarters(agreeing, voters.size())) break;
  }
  return shift;
}

}  // namespace

std::vector<std::vector<Positions>> anchorsByCount(Names names, size_t nameCount) {
  std::vector<uint32_t> counts(nameCount);
  std::vector<NameId> inOrder;
  for (const NameId name : names) {
    if (counts[name]++ == 0) inOrder.push_back(name);
  }
  std::map<uint32_t, std::vector<NameId>> groups;
  for (const NameId name : inOrder) {
    if (counts[name] >= 2) groups[counts[name]].push_back(name);
  }
  std::vector<std::vector<Positions>> anchors;
  std::vector<uint32_t*> nextOfName(nameCount);
  for (auto& [count, group] : groups) {
    if (anchors.size() == kMostCounts) break;
    if (group.size() > 2 * kAnchorsAtEachEnd)
      group.erase(group.begin() + kAnchorsAtEachEnd, group.end() - kAnchorsAtEachEnd);
    std::vector<Positions>& own = anchors.emplace_back(group.size());
    for (size_t at = 0; at < group.size(); ++at) {
      own[at].resize(count);
      nextOfName[group[at]] = own[at].data();
    }
  }
  for (uint32_t at = 0; at < names.size(); ++at) {
    if (uint32_t*& next = nextOfName[names[at]]; next != nullptr) *next++ = at;
  }
  return anchors;
}

std::optional<Cutting> cutAt(Names names, const Positions& anchor) {
  stopIfCancelled();
  Positions distances(anchor.size() - 1);
  std::ranges::transform(std::span(anchor).subspan(1), anchor, distances.begin(), std::minus());
  const auto middle = distances.begin() + ((std::ssize(distances) - 1) / 2);
  std::ranges::nth_element(distances, middle);
  const uint32_t period = *middle;
  const auto near = std::ranges::count_if(distances, [&](uint32_t one) { return Likeness::lengthsAgree(one, period); });
  if (period < kShortestPeriod || !isThreeQuarters(static_cast<size_t>(near) + 1, anchor.size())) return std::nullopt;

  const uint32_t shift = phaseShiftOf(names, anchor, period);
  Cutting cutting{.anchor = anchor[0], .period = period, .segments = std::vector<Segment>(anchor.size())};
  for (size_t at = 0; at + 1 < anchor.size(); ++at) cutting.segments[at] = {anchor[at] - shift, anchor[at + 1] - shift};
  const uint32_t last = anchor.back() - shift;
  cutting.segments.back() = {last, last + std::min(period, static_cast<uint32_t>(names.size()) - last)};
  // Not the first, which may be a warm-up, nor the last, whose length is only assumed.
  cutting.model = *std::ranges::find(cutting.segments.rbegin() + 1, cutting.segments.rend(), period, &Segment::size);
  return cutting;
}

bool judgeSegments(Names names, Likeness& likeness, Cutting& cutting) {
  stopIfCancelled();
  std::vector<Segment>& segments = cutting.segments;
  likeness.setModel(cutting.model.of(names));
  if (segments.back().size() < cutting.period && !likeness.isLikeModel(segments.back().of(names))) segments.pop_back();
  size_t odd = 0;
  for (Segment& segment : segments) {
    segment.regular = likeness.isLikeModel(segment.of(names));
    odd += segment.regular ? 0 : 1;
    if (!isThreeQuarters(segments.size() - odd, segments.size())) return false;
  }
  if (segments.size() - odd < 2) return false;
  const auto last = std::ranges::find(segments.rbegin(), segments.rend(), true, &Segment::regular);
  const auto before = std::ranges::find(last + 1, segments.rend(), true, &Segment::regular);
  return haveLikeOrder(before->of(names), last->of(names));
}

}  // namespace opscope
