#include "model/analysis/programs/program_study.h"

#include <algorithm>
#include <numeric>

#include "model/analysis/query/scope.h"
#include "model/base/cancellation.h"
#include "model/text/strings.h"

namespace opscope {

std::vector<InstructionId> ProgramStudy::search(std::string_view text) const {
  std::vector<InstructionId> found;
  for (InstructionId id = 0; id < times.size(); ++id) {
    stopIfCancelled(id);
    const Instruction& one = program->instructions[id];
    if (text.empty() || containsIgnoringCase(one.name, text) || containsIgnoringCase(one.opcode, text) ||
        containsIgnoringCase(one.scope, text))
      found.push_back(id);
  }
  std::ranges::stable_sort(found, std::greater(), [&](InstructionId id) {
    const Instruction& one = program->instructions[id];
    return std::tuple(one.name == text, times[id].selfNs, one.computation == program->entry);
  });
  return found;
}

const Instruction& ProgramStudy::sourceOf(InstructionId id) const {
  const Instruction& own = program->instructions[id];
  if (!own.source.empty() || !own.isFusion()) return own;
  const Computation& body = program->computations[own.calls[0]];
  for (InstructionId inner = body.begin; inner < body.end; ++inner) {
    if (!program->instructions[inner].source.empty()) return program->instructions[inner];
  }
  return own;
}

ProgramTimes::ProgramTimes(const Profile& profile)
    : profile_(profile),
      byName_(profile.programs.size()),
      wholeNs_(profile.programs.size()),
      order_(profile.programs.size()) {
  absl::flat_hash_map<std::string_view, size_t> byLabel;
  for (size_t index = 0; index < profile.programs.size(); ++index) byLabel[profile.programs[index].label] = index;
  const Section section = profile.sections.contains(Section::DeviceOps) ? Section::DeviceOps : Section::HostOps;
  std::vector<std::pair<int64_t, double>> byOp(byLabel.empty() ? 0 : profile.ops.size());
  if (!byOp.empty()) {
    ScopedSlices(profile, Scope()).forEach([&](SliceId slice) {
      auto& [count, ticks] = byOp[profile.slices.op[slice]];
      ++count;
      ticks += static_cast<double>(profile.slices.self[slice]);
    });
  }
  for (OpId id = 0; id < byOp.size(); ++id) {
    const Op& op = profile.ops[id];
    const auto program =
        byOp[id].first > 0 && op.section == section ? byLabel.find(op.origin().program) : byLabel.end();
    if (program == byLabel.end()) continue;
    const double selfNs = byOp[id].second / static_cast<double>(profile.clock.ticksPerNs);
    ProgramStudy::Measured& measured = byName_[program->second][op.name];
    measured = {measured.count + byOp[id].first, measured.selfNs + selfNs, op.opClass};
    wholeNs_[program->second] += selfNs;
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, std::greater(),
                           [&](size_t index) { return std::pair(profile.programs[index].ran, wholeNs_[index]); });
}

absl::StatusOr<ProgramStudy> ProgramTimes::study(size_t index) const {
  absl::StatusOr<std::shared_ptr<const Program>> program = profile_.programs[index].parse();
  if (!program.ok()) return program.status();
  ProgramStudy study{.index = index, .program = *std::move(program), .wholeNs = wholeNs_[index]};
  study.times.reserve(study.program->instructions.size());
  for (const Instruction& instruction : study.program->instructions) {
    const auto measured = byName_[index].find(instruction.name);
    study.times.push_back(measured == byName_[index].end() ? ProgramStudy::Measured() : measured->second);
  }
  return study;
}

std::optional<size_t> findProgram(const Profile& profile, std::string_view text) {
  std::optional<size_t> found;
  for (size_t index = 0; index < profile.programs.size(); ++index) {
    const StoredProgram& one = profile.programs[index];
    if (one.label == text || std::to_string(one.id) == text) return index;
    if (one.name == text && (!found || (one.ran && !profile.programs[*found].ran))) found = index;
  }
  return found;
}

std::string placeInProgram(const Profile& profile, const Op& op) {
  const std::string& label = op.origin().program;
  return label.empty() || std::ranges::count(profile.programs, label, &StoredProgram::label) == 0
             ? ""
             : label + '\n' + op.name;
}

}  // namespace opscope
