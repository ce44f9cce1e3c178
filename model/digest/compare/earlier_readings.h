#pragma once

#include <span>
#include <vector>

#include "model/digest/compare/run_items.h"

// A digest of version 1 holds what its release made of a trace: other classes, and some device work as the host's. That
// is no change in the program that ran.
namespace opscope {

// Puts a newer digest in the place of one of version 1 that is of the very same capture.
void preferNewerReadings(std::span<const Digest*> digests);

// Gives an op of a version 1 run the class that it has in a newer run. `runs` are those of `digests`.
void adoptNewerClasses(std::span<const Digest* const> digests, std::span<RunItems> runs);

}  // namespace opscope
