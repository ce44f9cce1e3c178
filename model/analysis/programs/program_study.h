#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/profile/profile.h"

namespace opscope {

// A program, with the time that was measured for its instructions.
struct ProgramStudy {
  struct Measured {
    int64_t count = 0;
    double selfNs = 0;
    OpClass opClass = OpClass::Other;
  };

  size_t index = 0;  // Into the profile's programs.
  std::shared_ptr<const Program> program;
  std::vector<Measured> times;  // By instruction. Only the outermost fusion has any.
  double wholeNs = 0;

  // Those whose name, opcode or scope holds the text, in any letter case; the most time first.
  std::vector<InstructionId> search(std::string_view text) const;
  // Its own line, or else the first in its body.
  const Instruction& sourceOf(InstructionId id) const;
};

// The time of the ops of each program, by their names.
class ProgramTimes {
 public:
  explicit ProgramTimes(const Profile& profile);

  // Into the profile's programs: those that ran first, and of them those with the most time.
  const std::vector<size_t>& order() const { return order_; }
  absl::StatusOr<ProgramStudy> study(size_t index) const;

 private:
  const Profile& profile_;
  std::vector<absl::flat_hash_map<std::string, ProgramStudy::Measured>> byName_;
  std::vector<double> wholeNs_;
  std::vector<size_t> order_;
};

// By its label, its id or its name; of several of one name, the first that ran.
std::optional<size_t> findProgram(const Profile& profile, std::string_view text);

// As Evidence::query names an op's instruction. Empty if the capture lacks its program.
std::string placeInProgram(const Profile& profile, const Op& op);

}  // namespace opscope
