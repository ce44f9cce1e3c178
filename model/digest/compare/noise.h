#pragma once

#include <optional>
#include <span>

namespace opscope {

double meanOf(std::span<const double> values);

// Half the width of the two-sided 95% Student-t interval in which one more repeat would fall, around the repeats' mean.
// Nothing for a single repeat.
std::optional<double> predictionMargin(std::span<const double> repeats);

}  // namespace opscope
