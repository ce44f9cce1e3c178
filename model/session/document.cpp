#include "model/session/document.h"

#include <numeric>
#include <utility>

#include "model/digest/ranks/run.h"

namespace opscope {

Document::Document(Capture capture)
    : run(capture.job()),
      openRanks(run ? run->ranks.size() : 0),
      capture_(std::move(capture)),
      index_(std::make_shared<const TimelineIndex>(*capture_)) {
  std::iota(openRanks.begin(), openRanks.end(), 0);
}

}  // namespace opscope
