#include "model/import/xspace/programs.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/import/xspace/hlo_text.h"
#include "model/import/xspace/program_reader.h"
#include "model/producers/classes.h"
#include "model/producers/xla/names.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

// As XLA's HloInstruction::ToCategory.
std::string categoryOf(const hlo::Instruction& instruction) {
  using Dimension = hlo::Window::Dimension;
  const std::string& opcode = instruction.opcode();
  if (opcode == "fusion") {
    const std::string& kind = instruction.fusion_kind();
    return kind.size() > 1 ? lowered(kind.substr(1)) + " fusion" : opcode;
  }
  if (opcode == "convolution") {
    const auto dilated = [&](auto dilation) {
      return std::ranges::any_of(instruction.window().dimensions(), [](int64_t by) { return by > 1; }, dilation);
    };
    return opcode + (dilated(&Dimension::base_dilation) ? " base-dilated" : "") +
           (dilated(&Dimension::window_dilation) ? " window-dilated" : "");
  }
  return xla::categoryOfOpcode(opcode);
}

void addSource(const hlo::OpMetadata& metadata, const hlo::StackFrameIndex& index, xla::InstructionFacts& facts) {
  const std::vector<SourceFrame> frames = framesOf(metadata.stack_frame_id(), index);
  facts.source = sourceOf(metadata, frames.empty() ? "" : frames[0].place);
  for (const SourceFrame& frame : frames)
    facts.sourceStack += fmt::format("{}{} {}", facts.sourceStack.empty() ? "" : "\n", frame.place, frame.function);
}

bool hasBody(const hlo::Instruction& instruction) {
  return instruction.called_computation_ids_size() > 0 &&
         (instruction.opcode() == "fusion" || xla::isAsyncWrapper(instruction.opcode()));
}

// The later parts of an asynchronous op may name only the part before them, which is earlier in the computation.
void shareAsyncBodies(hlo::Computation& computation) {
  absl::flat_hash_map<uint32_t, int64_t> bodies;  // The upper half of an id may be the computation's.
  for (hlo::Instruction& part : *computation.mutable_instructions()) {
    if (!xla::isAsyncWrapper(part.opcode())) continue;
    if (!hasBody(part) && part.operand_ids_size() > 0) {
      const auto before = bodies.find(static_cast<uint32_t>(part.operand_ids(0)));
      if (before != bodies.end()) part.add_called_computation_ids(before->second);
    }
    if (hasBody(part)) bodies[static_cast<uint32_t>(part.id())] = part.called_computation_ids(0);
  }
}

}  // namespace

void Programs::Program::parse() {
  parsed_ = true;
  damaged_ = !proto_.ParseFromString(*serialised_);
  for (hlo::Computation& computation : *proto_.mutable_hlo_module()->mutable_computations()) {
    shareAsyncBodies(computation);
    computations_[computation.id()] = &computation;
    for (const hlo::Instruction& instruction : computation.instructions())
      instructions_[instruction.name()] = &instruction;
  }
}

std::optional<xla::InstructionFacts> Programs::Program::instruction(const std::string& name, bool withEstimate) {
  if (!parsed_) parse();
  const auto found = instructions_.find(name);
  if (found == instructions_.end()) return std::nullopt;
  const hlo::Instruction& instruction = *found->second;
  const hlo::OpMetadata& metadata = instruction.metadata();
  xla::InstructionFacts facts{.opcode = instruction.opcode(),
                              .category = categoryOf(instruction),
                              .customCallTarget = instruction.custom_call_target(),
                              .frameworkOp = xla::frameworkOpFullName(metadata.op_type(), metadata.op_name()),
                              .shape = describeShape(instruction.shape())};
  addSource(metadata, proto_.hlo_module().stack_frame_index(), facts);
  if (hasBody(instruction)) facts.body = bodyOf(instruction);
  if (withEstimate && !costs_) costs_.emplace(proto_.hlo_module());
  if (withEstimate) facts.estimate = costs_->of(instruction);
  return facts;
}

std::optional<xla::InstructionFacts> Programs::Program::kernel(const std::string& name) {
  // The kernel of "loop_add_fusion.2" is "loop_add_fusion_2", to which AMD adds ".kd".
  const std::string bare = name.substr(0, name.rfind(".kd"));
  std::optional<xla::InstructionFacts> facts = instruction(bare, true);
  if (!facts) facts = instruction(fmt::format("{}.{}", beforeLast(bare, "_"), afterLast(bare, "_")), true);
  if (!facts || facts->opcode != "fusion") return std::nullopt;
  return xla::InstructionFacts{.opcode = facts->opcode,
                               .category = facts->category,
                               .shape = facts->shape,
                               .body = facts->body,
                               .estimate = facts->estimate};
}

xla::Body Programs::Program::bodyOf(const hlo::Instruction& outer) const {
  xla::Body body;
  std::vector<int64_t> called = {outer.called_computation_ids(0)};
  // Bodies nest; a damaged module could make them loop.
  for (size_t next = 0; next < called.size() && next < computations_.size(); ++next) {
    const auto computation = computations_.find(called[next]);
    if (computation == computations_.end()) continue;
    for (const hlo::Instruction& part : computation->second->instructions()) {
      if (hasBody(part) || (part.opcode() == "call" && part.called_computation_ids_size() > 0)) {
        called.push_back(part.called_computation_ids(0));
        continue;
      }
      body.classes.insert(classifyFirstKnown({categoryOf(part), part.custom_call_target()}));
      if (body.collective.empty() && xla::isCollective(part.opcode())) body.collective = part.opcode();
    }
  }
  return body;
}

Programs::Programs(Space& space) {
  for (const auto& plane : space.planes) {
    if (plane->name != "/host:metadata") continue;
    std::map<int64_t, xplane::XEventMetadata*> inOrder;
    for (auto& [key, entry] : plane->events) inOrder[key] = &entry;
    for (const auto& [key, entry] : inOrder) {
      std::string serialised;
      for (xplane::XStat& stat : *entry->mutable_stats()) {
        if (lowered(plane->statName(stat.metadata_id())) == "hlo proto")
          serialised = std::move(*stat.mutable_bytes_value());
      }
      // The entry is named "module(id)". Its own id is not always the program's.
      const std::string label = validUtf8(entry->name());
      const auto named = parseNumber<uint64_t>(afterLast(beforeLast(label, ")"), "("));
      const uint64_t id =
          plane->integer(entry->stats(), "program_id").value_or(named.value_or(static_cast<uint64_t>(key)));
      if (serialised.empty() && byId_.contains(id)) continue;
      Program& program = programs_.emplace_back(id, label, std::move(serialised));
      byId_[id] = &program;
      byModule_[named ? std::string(beforeLast(label, "(")) : label] = &program;
    }
  }
}

Programs::Program* Programs::find(std::optional<uint64_t> id, const std::string& module) {
  Program* program = nullptr;
  if (id && byId_.contains(*id)) program = byId_.at(*id);
  if (!id && byModule_.contains(module)) program = byModule_.at(module);
  if (program != nullptr) program->ran_ = true;
  return program;
}

void Programs::addTo(ProfileBuilder& builder) const {
  for (const Program& program : programs_) {
    if (program.serialised_->empty()) continue;
    const std::string& label = program.label_;
    builder.addProgram({program.id_, label.ends_with(')') ? std::string(beforeLast(label, "(")) : label, label,
                        program.ran_, [bytes = program.serialised_] { return readProgram(*bytes); }});
  }
}

size_t Programs::damagedCount() const {
  return static_cast<size_t>(std::ranges::count_if(programs_, &Program::damaged));
}

}  // namespace opscope::xspace
