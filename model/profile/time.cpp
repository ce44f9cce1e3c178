#include "model/profile/time.h"

#include "model/text/numbers.h"

namespace opscope {

std::string Clock::format(double ns) const {
  return kind == Kind::Samples ? countOf(std::llround(ns / kNsPerSample), "sample") : formatDuration(ns);
}

}  // namespace opscope
