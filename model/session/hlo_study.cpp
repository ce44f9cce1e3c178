#include "model/session/hlo_study.h"

#include "model/base/errors.h"

namespace opscope {
namespace {

absl::StatusOr<ProgramStudy> programFor(const Profile& profile, const HloOptions& options) {
  const ProgramTimes times(profile);
  if (options.program) return times.study(*options.program);
  for (const size_t index : options.instruction.empty() ? std::vector<size_t>() : times.order()) {
    if (absl::StatusOr<ProgramStudy> study = times.study(index);
        study.ok() && study->program->find(options.instruction))
      return study;
  }
  return times.study(times.order().at(0));
}

}  // namespace

absl::StatusOr<HloStudy> studyHlo(const Profile& profile, const HloOptions& options,
                                  std::shared_ptr<const ProgramStudy> before) {
  HloStudy study{std::move(before)};
  if (!study.program || study.program->index != options.program) {
    absl::StatusOr<ProgramStudy> program = programFor(profile, options);
    if (!program.ok()) return program.status();
    study.program = std::make_shared<const ProgramStudy>(*std::move(program));
  }
  if (study.program->times.empty()) return errorWithAdvice("has no instructions in that program", "Choose another.");
  study.found = study.program->search(options.search);
  const std::optional<InstructionId> named =
      options.instruction.empty() ? std::nullopt : study.program->program->find(options.instruction);
  study.isAsked = named || options.instruction.empty();
  study.instruction = named ? *named : (study.found.empty() ? study.program->search({}) : study.found)[0];
  return study;
}

}  // namespace opscope
