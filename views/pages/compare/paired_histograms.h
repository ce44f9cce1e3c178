#pragma once

#include "model/digest/compare/comparison.h"
#include "views/cards/card.h"

namespace opscope {

inline constexpr int kPairedHistogramsHeight = 148;

// The lengths of a row's calls in the baseline, and below that in the new run, on one axis.
void paintPairedHistograms(Canvas& canvas, const QRectF& rect, const ComparedItem& row);

}  // namespace opscope
