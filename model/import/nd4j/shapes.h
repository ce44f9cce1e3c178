#pragma once

#include "model/import/nd4j/graph_profile.h"

namespace opscope::nd4j {

// Whether the graph's lists are libnd4j's shape records (rank, dimensions, strides, flags, element stride, order) and
// not plain dimensions. A single list can be either, so all decide together.
bool hasShapeRecords(const GraphProfile& graph);

// "f32[32,64], f32[64,10]"
std::string describeShapes(const std::vector<NumberList>& lists, bool areRecords);

}  // namespace opscope::nd4j
