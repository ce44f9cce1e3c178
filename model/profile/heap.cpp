#include "model/profile/heap.h"

#include <algorithm>
#include <array>

namespace opscope {

void Segments::apply(const Change& change) {
  uint64_t begin = change.address;
  uint64_t end = begin + static_cast<uint64_t>(std::abs(change.bytes));
  if (end <= begin) return;
  auto next = pieces.lower_bound(begin);
  if (next != pieces.begin() && std::prev(next)->second.end > begin) --next;
  while (next != pieces.end() && next->first < end) {
    const auto [start, piece] = *next;
    next = pieces.erase(next);
    if (start < begin) pieces[start] = {begin, piece.expandable};
    if (piece.end > end) next = pieces.emplace(end, piece).first;
  }
  if (change.bytes < 0) return;
  if (change.expandable && next != pieces.end() && next->first == end && next->second.expandable) {
    end = next->second.end;
    next = pieces.erase(next);
  }
  if (change.expandable && next != pieces.begin() && std::prev(next)->second.end == begin &&
      std::prev(next)->second.expandable)
    begin = std::prev(next)->first;
  pieces[begin] = {end, change.expandable};
}

std::map<uint64_t, Segments::Piece>::const_iterator Segments::around(uint64_t address) const {
  const auto next = pieces.upper_bound(address);
  return next != pieces.begin() && std::prev(next)->second.end > address ? std::prev(next) : pieces.end();
}

EnumNames<Heap::Owners> namesOf(Heap::Owners /*any*/) {
  using enum Heap::Owners;
  static constexpr auto kNames = std::to_array<EnumName<Heap::Owners>>(
      {{None, "none"}, {ByStack, "stack"}, {ByThread, "thread"}, {ByName, "name"}, {ByPlan, "plan"}});
  return kNames;
}

Moment Heap::peak(Moment first, Moment last) const {
  return static_cast<Moment>(std::max_element(live.begin() + first, live.begin() + std::min(last, this->last()) + 1) -
                             live.begin());
}

Moment Heap::momentAt(Ticks time) const {
  return static_cast<Moment>(std::ranges::upper_bound(times, time) - times.begin());
}

Segments Heap::segmentsAt(Moment moment) const {
  Segments segments = dump ? dump->segments : Segments();
  for (auto change = segmentChanges.rbegin(); change != segmentChanges.rend() && change->moment > moment; ++change)
    segments.apply({.address = change->address, .bytes = -change->bytes, .expandable = change->expandable});
  return segments;
}

}  // namespace opscope
