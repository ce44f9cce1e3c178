#include "model/export/nesting.h"

namespace opscope::chrome {

uint32_t Nesting::place(TimeRange range, uint32_t parentLane) {
  const Rounded start = rounded(range.begin);
  const Rounded length = rounded(range.length());
  const Rounded end{start.least + length.least, start.most + length.most};
  for (const uint32_t lane : {parentLane, 0U}) {
    std::vector<Rounded>& ends = openEnds_[lane];
    while (!ends.empty() && ends.back().most <= start.least) ends.pop_back();
    if (ends.empty() ? lane != 0 : ends.back().least < end.most) continue;
    ends.push_back(end);
    return lane;
  }
  uint32_t lane = lanes();
  if (!freeFrom_.empty() && freeFrom_.top().first <= start.least) {
    lane = freeFrom_.top().second;
    freeFrom_.pop();
  } else {
    openEnds_.emplace_back();
  }
  openEnds_[lane] = {end};
  freeFrom_.emplace(end.most, lane);
  return lane;
}

}  // namespace opscope::chrome
