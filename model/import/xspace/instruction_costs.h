#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <utility>

#include "model/profile/op.h"
#include "proto/hlo.pb.h"

namespace opscope::xspace {

// A GPU's profile has no costs, so they are estimated from the shapes in its programs: two operations for each
// multiply-add, and each operand and result moved once.
class InstructionCosts {
 public:
  // `module` must outlive this.
  explicit InstructionCosts(const hlo::Module& module);

  // Nothing for a call of unknown code, and for one that touches only a part of its operands.
  std::optional<OpCost> of(const hlo::Instruction& instruction) const;

 private:
  struct Product {
    double flops = 0;
    NumberFormat format = NumberFormat::Unknown;
  };

  // Empty if it is not there.
  const hlo::Shape& operandOf(const hlo::Instruction& instruction, int index) const;
  std::optional<Product> productOf(const hlo::Instruction& instruction) const;
  std::optional<OpCost> ofBody(const hlo::Instruction& fusion) const;

  absl::flat_hash_map<int64_t, const hlo::Computation*> computations_;
  absl::flat_hash_map<const hlo::Instruction*, int64_t> homes_;  // Each one's computation.
  // By computation and the lower half of the id, since the upper may be the computation's.
  absl::flat_hash_map<std::pair<int64_t, uint32_t>, const hlo::Instruction*> instructions_;
};

}  // namespace opscope::xspace
