#include "model/import/xspace/programs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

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

std::string describe(const hlo::Shape& shape) {
  // By XLA's PrimitiveType.
  static const std::vector<std::string_view> kTypes = split(
      "invalid pred s8 s16 s32 s64 u8 u16 u32 u64 f16 f32 f64 tuple opaque c64 bf16 token c128 f8e5m2 f8e4m3fn s4 u4 "
      "f8e4m3b11fnuz f8e5m2fnuz f8e4m3fnuz s2 u2 f8e4m3 f8e3m4 s1 u1 f4e2m1fn f8e8m0fnu",
      ' ');
  constexpr int kTuple = 13;
  constexpr int kBuffer = 34;
  if (shape.tuple_shapes_size() > 0 || shape.element_type() == kTuple) {
    std::vector<std::string> parts;
    for (const hlo::Shape& part : shape.tuple_shapes()) parts.push_back(describe(part));
    return fmt::format("{}({})", shape.element_type() == kBuffer ? "b" : "", fmt::join(parts, ", "));
  }
  const auto type = static_cast<size_t>(shape.element_type());
  if (type == 0) return {};
  return fmt::format("{}[{}]", type < kTypes.size() ? std::string(kTypes[type]) : fmt::format("type{}", type),
                     fmt::join(shape.dimensions(), ","));
}

template <typename Items>
const typename Items::value_type* byId(const Items& items, int id) {
  return id >= 1 && id <= items.size() ? &items[id - 1] : nullptr;
}

void addSource(const hlo::OpMetadata& metadata, const hlo::StackFrameIndex& index, xla::InstructionFacts& facts) {
  if (!metadata.source_file().empty())
    facts.source = fmt::format("{}:{}", metadata.source_file(), metadata.source_line());
  const auto* frame = byId(index.stack_frames(), metadata.stack_frame_id());
  // A damaged index may loop.
  for (int depth = 0; frame != nullptr && depth < std::min(index.stack_frames_size(), 256); ++depth) {
    const auto* location = byId(index.file_locations(), frame->file_location_id());
    const std::string* file = location == nullptr ? nullptr : byId(index.file_names(), location->file_name_id());
    if (file == nullptr) break;
    const std::string* function = byId(index.function_names(), location->function_name_id());
    const std::string place = fmt::format("{}:{}", *file, location->line());
    if (facts.source.empty()) facts.source = place;
    facts.sourceStack += fmt::format("{}{} {}", depth == 0 ? "" : "\n", place, function == nullptr ? "" : *function);
    frame = byId(index.stack_frames(), frame->parent_frame_id());
  }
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
  damaged_ = !proto_.ParseFromString(std::exchange(serialised_, {}));
  for (hlo::Computation& computation : *proto_.mutable_hlo_module()->mutable_computations()) {
    shareAsyncBodies(computation);
    computations_[computation.id()] = &computation;
    for (const hlo::Instruction& instruction : computation.instructions())
      instructions_[instruction.name()] = &instruction;
  }
}

std::optional<xla::InstructionFacts> Programs::Program::instruction(const std::string& name, bool withEstimate) {
  if (!serialised_.empty()) parse();
  const auto found = instructions_.find(name);
  if (found == instructions_.end()) return std::nullopt;
  const hlo::Instruction& instruction = *found->second;
  const hlo::OpMetadata& metadata = instruction.metadata();
  xla::InstructionFacts facts{.opcode = instruction.opcode(),
                              .category = categoryOf(instruction),
                              .customCallTarget = instruction.custom_call_target(),
                              .frameworkOp = xla::frameworkOpFullName(metadata.op_type(), metadata.op_name()),
                              .shape = describe(instruction.shape())};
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
      Program& program = programs_.emplace_back(label, std::move(serialised));
      byId_[id] = &program;
      byModule_[named ? std::string(beforeLast(label, "(")) : label] = &program;
    }
  }
}

Programs::Program* Programs::find(std::optional<uint64_t> id, const std::string& module) {
  if (id) return byId_.contains(*id) ? byId_.at(*id) : nullptr;
  return byModule_.contains(module) ? byModule_.at(module) : nullptr;
}

size_t Programs::damagedCount() const {
  return static_cast<size_t>(std::ranges::count_if(programs_, &Program::damaged));
}

}  // namespace opscope::xspace
