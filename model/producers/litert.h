#pragma once

#include "model/profile/op.h"

// What the nodes of LiteRT (TensorFlow Lite) are.
namespace opscope::litert {

// Completes an op that has a node's name, and its type as the category.
void describeNode(Op& op);

// Other nodes run inside these two: those of subgraphs, and a delegate's own.
bool runsSubgraphs(const Op& node);
bool standsForDelegate(const Op& node);

// XNNPACK's kernels are nodes of the graph, but are numbered from 0 in each part that it took over.
bool isNumberedByDelegate(const Op& node);

}  // namespace opscope::litert
