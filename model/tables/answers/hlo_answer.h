#pragma once

#include <span>
#include <string>

#include "model/analysis/programs/program_study.h"
#include "model/digest/capture.h"

namespace opscope {

struct HloQuestion {
  std::string program;  // As findProgram takes it; empty for all.
  std::string op;       // An instruction's name; empty for none.
  std::optional<size_t> top;
};

// The programs that the question is about. It fails if there is none; those that are damaged go to `warnings`.
absl::StatusOr<std::vector<ProgramStudy>> studiesFor(const Profile& profile, const HloQuestion& question,
                                                     std::vector<std::string>& warnings);

// `studies` has those of each profile.
std::string hloJson(std::span<const Capture> profiles, std::span<const std::vector<ProgramStudy>> studies,
                    const HloQuestion& question);
std::string hloText(const Profile& profile, std::span<const ProgramStudy> studies, const HloQuestion& question);

}  // namespace opscope
