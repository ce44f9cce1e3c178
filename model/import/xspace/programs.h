#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <optional>
#include <string>

#include "model/import/xspace/instruction_costs.h"
#include "model/import/xspace/space.h"
#include "model/producers/xla/ops.h"
#include "model/profile/profile_builder.h"
#include "proto/hlo.pb.h"

namespace opscope::xspace {

// The HLO modules of a capture. Most never ran, so each is parsed when one of its ops is first looked up.
class Programs {
 public:
  class Program {
   public:
    Program(uint64_t id, std::string label, std::string serialised)
        : id_(id), label_(std::move(label)), serialised_(std::make_shared<const std::string>(std::move(serialised))) {}

    const std::string& label() const { return label_; }
    std::optional<xla::InstructionFacts> instruction(const std::string& name, bool withEstimate = false);
    // Of the fusion that a kernel was compiled for. Equal fusions share a kernel, so nothing says where it comes from.
    std::optional<xla::InstructionFacts> kernel(const std::string& name);
    bool damaged() const { return damaged_; }

   private:
    friend class Programs;

    void parse();
    xla::Body bodyOf(const hlo::Instruction& outer) const;

    uint64_t id_;
    std::string label_;
    std::shared_ptr<const std::string> serialised_;
    hlo::HloProto proto_;
    absl::flat_hash_map<std::string_view, const hlo::Instruction*> instructions_;
    absl::flat_hash_map<int64_t, const hlo::Computation*> computations_;
    std::optional<InstructionCosts> costs_;
    bool damaged_ = false;
    bool parsed_ = false;
    bool ran_ = false;
  };

  // Takes the modules out of `space`.
  explicit Programs(Space& space);

  // By id; old files have only the module's name. Null if the capture lacks it.
  Program* find(std::optional<uint64_t> id, const std::string& module);
  size_t damagedCount() const;

  // Those that were found count as having run.
  void addTo(ProfileBuilder& builder) const;

 private:
  std::deque<Program> programs_;
  absl::flat_hash_map<uint64_t, Program*> byId_;
  absl::flat_hash_map<std::string, Program*> byModule_;
};

}  // namespace opscope::xspace
