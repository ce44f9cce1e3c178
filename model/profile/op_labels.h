#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "model/profile/op.h"

namespace opscope {

// Short names that tell the ops of one profile apart. They are made at the first question, so a command that never
// asks does not pay for them. Copies share them.
class OpLabels {
 public:
  OpLabels();

  // `ops` are the same in every call.
  std::string of(std::span<const Op> ops, std::string_view name) const;

 private:
  struct Made;

  std::shared_ptr<Made> made_;
};

}  // namespace opscope
