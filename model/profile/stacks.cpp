#include "model/profile/stacks.h"

namespace opscope {

uint32_t Stacks::addFrame(Frame frame) {
  frames.push_back(std::move(frame));
  return static_cast<uint32_t>(frames.size() - 1);
}

StackId Stacks::under(StackId parent, uint32_t frame) {
  const auto [entry, isNew] = index_.try_emplace({parent, frame}, static_cast<StackId>(nodes.size()));
  if (isNew) nodes.push_back({parent, frame, nodes[parent].site, nodes[parent].module});
  return entry->second;
}

std::vector<const Stacks::Frame*> Stacks::framesOf(StackId stack) const {
  std::vector<const Frame*> list;
  for (; stack != 0; stack = nodes[stack].parent) list.push_back(&frames[nodes[stack].frame]);
  return list;
}

}  // namespace opscope
