#include "model/tables/answers/hlo_answer.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "model/base/errors.h"
#include "model/tables/answers/ops_answer.h"
#include "model/tables/answers/profiles_json.h"
#include "model/tables/memory_columns.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr size_t kRowsForPeople = 10;

std::vector<InstructionId> idsOf(InstructionId begin, InstructionId end) {
  std::vector<InstructionId> ids(end - begin);
  std::iota(ids.begin(), ids.end(), begin);
  return ids;
}

std::vector<InstructionId> bodyOf(const Program& program, const Instruction& fusion) {
  const Computation& body = program.computations[fusion.calls[0]];
  std::vector<InstructionId> ids = idsOf(body.begin, body.end);
  std::erase_if(ids, [&](InstructionId id) { return program.instructions[id].opcode == "parameter"; });
  return ids;
}

int64_t allocatedBytesOf(const MemoryPlan& plan) {
  return std::accumulate(plan.bytesByKind.begin(), plan.bytesByKind.end(), int64_t{0});
}

Json planJson(const Program& program, const MemoryPlan& plan, std::optional<size_t> top) {
  HeapState peak = stateAt(plan.heap, plan.heap.peak());
  std::ranges::stable_sort(peak.alive, {}, [&](AllocationId id) {
    return std::pair(-plan.heap.allocations[id].bytes, std::string_view(plan.buffers[id].name));
  });
  Json json = {{"space", plan.space}, {"allocated_bytes", allocatedBytesOf(plan)}};
  for (size_t kind = 0; kind < plan.bytesByKind.size(); ++kind)
    json[fmt::format("{}_bytes", idOf(static_cast<MemoryPlan::Kind>(kind)))] = plan.bytesByKind[kind];
  json.update({{"peak_bytes", plan.heap.live[peak.moment]}, {"untraced_bytes", plan.untracedBytes}});
  if (plan.peakInstruction) json["peak_instruction"] = *plan.peakInstruction;
  Json& live = json["live_at_peak"] = Json::array();
  for (const AllocationId id : topOf(peak.alive, top)) {
    const MemoryPlan::Buffer& buffer = plan.buffers[id];
    Json& row = live.emplace_back(Json{{"instruction", buffer.name},
                                       {"bytes", plan.heap.allocations[id].bytes},
                                       {"shape", buffer.shape},
                                       {"kind", idOf(buffer.kind)}});
    if (buffer.instruction && !program.instructions[*buffer.instruction].source.empty())
      row["source"] = afterLast(program.instructions[*buffer.instruction].source, "/");
  }
  return json;
}

void addLists(Json& json, const Program& program, const Instruction& instruction) {
  Json operands = Json::array();
  for (const InstructionId operand : instruction.operands) operands.push_back(program.instructions[operand].name);
  json["operands"] = std::move(operands);
  Json calls = Json::array();
  for (const ComputationId called : instruction.calls) calls.push_back(program.computations[called].name);
  json["calls"] = std::move(calls);
  if (instruction.isFusion()) {
    Json& body = json["body"] = Json::array();
    for (const InstructionId inner : bodyOf(program, instruction)) body.push_back(program.instructions[inner].opcode);
  }
  for (const Stacks::Frame* frame : program.stacks->framesOf(instruction.stack))
    json["stack"].push_back(afterLast(frame->source, "/"));
}

Json programJson(const Profile& profile, const ProgramStudy& study, const HloQuestion& question) {
  const StoredProgram& stored = profile.programs[study.index];
  const Program& program = *study.program;
  Json json = {{"id", std::to_string(stored.id)},
               {"name", stored.name},
               {"ran", stored.ran},
               {"self_ns", jsonNs(study.wholeNs)},
               {"computations", program.computations.size()},
               {"fusions", std::ranges::count(program.instructions, "fusion", &Instruction::opcode)}};
  if (program.entry) json["entry"] = program.computations[*program.entry].name;
  if (const auto root = program.entry ? program.computations[*program.entry].root : std::nullopt)
    json["root"] = program.instructions[*root].name;
  std::vector<InstructionId> ids =
      question.top ? study.search({}) : idsOf(0, static_cast<InstructionId>(program.instructions.size()));
  if (!question.op.empty()) ids = {*program.find(question.op)};
  Json rows = jsonRows(tableOf(instructionColumns(Output::Json, study), topOf(ids, question.top)));
  for (size_t row = 0; row < rows.size(); ++row) addLists(rows[row], program, program.instructions[ids[row]]);
  Json plans = Json::array();
  for (const MemoryPlan& plan : program.plans) plans.push_back(planJson(program, plan, question.top));
  json["memory"] = std::move(plans);
  json["instructions"] = std::move(rows);
  return json;
}

std::string listText(const ProgramStudy& study, std::string_view title, const std::vector<InstructionId>& ids,
                     size_t top) {
  if (ids.empty()) return {};
  return fmt::format("\n{}\n{}{}", title,
                     alignedText(textTableOf(instructionColumns(Output::Text, study), topOf(ids, top))),
                     remainderText(ids.size(), top));
}

std::string instructionText(const ProgramStudy& study, InstructionId id, size_t top) {
  const Program& program = *study.program;
  const Instruction& own = program.instructions[id];
  std::string text = listText(study, "In " + printable(program.computations[own.computation].name), {id}, 1);
  for (const auto& [name, value] : {std::pair("Shape", own.shape),
                                    {"Kind", own.fusionKind},
                                    {"Target", own.target},
                                    {"Scope", own.scope},
                                    {"Source", study.sourceOf(id).source}}) {
    if (!value.empty()) text += fmt::format("  {}: {}\n", name, printable(value));
  }
  return text + listText(study, "Operands", own.operands, top) + listText(study, "Users", own.users, top) +
         (own.isFusion() ? listText(study, "Body", bodyOf(program, own), top) : "");
}

std::string programText(const Profile& profile, const ProgramStudy& study) {
  const Program& program = *study.program;
  std::string text =
      fmt::format("\n{}: {}, {}\n", printable(profile.programs[study.index].label),
                  countOf(std::ssize(program.instructions), "instruction"),
                  profile.programs[study.index].ran ? formatDuration(study.wholeNs) + " in its ops" : "did not run");
  for (const MemoryPlan& plan : program.plans) {
    text += fmt::format("  {}: a planned peak of {}, in {} allocated{}\n", plan.heap.name,
                        formatBytes(static_cast<double>(plan.heap.live[plan.heap.peak()])),
                        formatBytes(static_cast<double>(allocatedBytesOf(plan))),
                        plan.peakInstruction ? ", at " + printable(*plan.peakInstruction) : "");
  }
  return text;
}

}  // namespace

absl::StatusOr<std::vector<ProgramStudy>> studiesFor(const Profile& profile, const HloQuestion& question,
                                                     std::vector<std::string>& warnings) {
  if (profile.programs.empty())
    return errorWithAdvice("holds no HLO programs", "Give an XSpace of JAX, or of TensorFlow with XLA.");
  const ProgramTimes times(profile);
  std::vector<size_t> indices = times.order();
  if (!question.program.empty()) {
    const std::optional<size_t> found = findProgram(profile, question.program);
    if (!found)
      return errorWithAdvice("has no program " + inQuotes(question.program),
                             "`opscope hlo` lists them; give a name or an id.");
    indices = {*found};
  }
  std::vector<ProgramStudy> studies;
  for (const size_t index : indices) {
    absl::StatusOr<ProgramStudy> study = times.study(index);
    if (!study.ok())
      warnings.push_back(fmt::format("The HLO of {} is damaged, and is left out.", profile.programs[index].label));
    if (study.ok() && (question.op.empty() || study->program->find(question.op))) studies.push_back(*std::move(study));
  }
  if (studies.empty() && !question.op.empty())
    return errorWithAdvice("has no instruction " + inQuotes(question.op), "`opscope ops` lists those that ran.");
  return studies;
}

std::string hloJson(std::span<const Capture> profiles, std::span<const std::vector<ProgramStudy>> studies,
                    const HloQuestion& question) {
  return profilesJson(profiles, [&](Json& json, const Capture& profile) {
    Json& programs = json["programs"] = Json::array();
    for (const ProgramStudy& study : studies[static_cast<size_t>(&profile - profiles.data())])
      programs.push_back(programJson(*profile, study, question));
  });
}

std::string hloText(const Profile& profile, std::span<const ProgramStudy> studies, const HloQuestion& question) {
  const size_t top = question.top.value_or(kRowsForPeople);
  const std::span<const ProgramStudy> shown = studies.first(std::min(studies.size(), top));
  std::string text = printable(profile.file) + '\n';
  for (const ProgramStudy& study : shown) {
    text += programText(profile, study);
    if (!question.op.empty())
      text += instructionText(study, *study.program->find(question.op), question.top.value_or(SIZE_MAX));
  }
  text += remainderText(studies.size(), top);
  if (question.op.empty() && !studies.empty())
    text += listText(studies[0], "The instructions of " + printable(profile.programs[studies[0].index].name),
                     studies[0].search({}), top);
  return text;
}

}  // namespace opscope
