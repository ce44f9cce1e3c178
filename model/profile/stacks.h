#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "model/base/interner.h"

namespace opscope {

using StackId = uint32_t;  // 0 is the empty stack.

// Who asked for memory. Stacks that start alike share those frames.
class Stacks {
 public:
  struct Frame {
    std::string name;
    std::string source;  // "path:line", where it has one.
    bool inLibrary = false;
  };

  struct Node {
    StackId parent = 0;
    uint32_t frame = 0;
    // What all that is allocated right here is listed under. Both are into `names`.
    uint32_t site = 0;
    uint32_t module = 0;
  };

  uint32_t addFrame(Frame frame);
  // A new stack has the site and the module of its parent.
  StackId under(StackId parent, uint32_t frame);

  // The innermost first.
  std::vector<const Frame*> framesOf(StackId stack) const;

  std::vector<Frame> frames;
  std::vector<Node> nodes = {{}};
  Interner names;

 private:
  absl::flat_hash_map<std::pair<StackId, uint32_t>, StackId> index_;
};

}  // namespace opscope
