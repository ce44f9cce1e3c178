#include "model/derive/steps/step_finder.h"

#include <span>

namespace opscope {

StepFinder::StepFinder(const Profile& profile) : profile_(profile), ranges_(profile.steps.size()) {
  std::ranges::transform(profile.steps, ranges_.begin(), &Step::range);
  for (size_t step = 0; step < ranges_.size(); ++step) {
    for (const Step::Peer& peer : profile.steps[step].peers)
      rangesOfPeers_.try_emplace(peer.process, ranges_).first->second[step] = peer.range;
  }
  // A step that a process lacks keeps another's times, which need not be in order with its own.
  for (auto& [process, ranges] : rangesOfPeers_) {
    for (size_t step = 1; step < ranges.size(); ++step)
      ranges[step].begin = std::max(ranges[step].begin, ranges[step - 1].begin);
  }
}

StepFinder::Place StepFinder::placeOf(Request request) {
  std::span<const TimeRange> ranges = ranges_;
  if (!rangesOfPeers_.empty()) {
    const auto own = rangesOfPeers_.find(profile_.groupOf(request.cause));
    if (own != rangesOfPeers_.end()) ranges = own->second;
  }
  if ((begun_ > 0 && request.time < ranges[begun_ - 1].begin) ||
      (begun_ < ranges.size() && request.time >= ranges[begun_].begin)) {
    begun_ =
        static_cast<size_t>(std::ranges::upper_bound(ranges, request.time, {}, &TimeRange::begin) - ranges.begin());
  }
  return begun_ == 0 ? Place() : Place{static_cast<int32_t>(begun_) - 1, ranges[begun_ - 1].end};
}

}  // namespace opscope
