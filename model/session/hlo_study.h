#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/analysis/programs/program_study.h"

namespace opscope {

// The view is of the whole profile, whatever the scope.
struct HloOptions {
  std::optional<size_t> program;  // Absent for the one with the most time, of those that have the instruction.
  std::string instruction;        // Empty for the one with the most time.
  std::string search;

  bool operator==(const HloOptions&) const = default;
};

// One instruction of one program.
struct HloStudy {
  std::shared_ptr<const ProgramStudy> program;
  InstructionId instruction = 0;
  bool isAsked = true;               // False if the program has none of the name that was asked for.
  std::vector<InstructionId> found;  // By the search.
};

// `before` is the program of an earlier study, or null; it is not parsed again.
absl::StatusOr<HloStudy> studyHlo(const Profile& profile, const HloOptions& options,
                                  std::shared_ptr<const ProgramStudy> before = {});

}  // namespace opscope
