#include "model/import/xspace/buffer_plans.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "model/import/xspace/hlo_text.h"
#include "model/profile/heap_draft.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

using Assignment = hlo::BufferAssignment;
using Kind = MemoryPlan::Kind;

int64_t held(int64_t bytes) { return std::clamp<int64_t>(bytes, 0, HeapDraft::kMostBytes); }

Kind kindOf(const Assignment::Allocation& allocation) {
  if (allocation.is_entry_computation_parameter()) return Kind::Parameter;
  if (allocation.maybe_live_out()) return Kind::Output;
  return allocation.is_constant() ? Kind::Constant : Kind::Temporary;
}

std::string nameOfSpace(int64_t space) {
  constexpr int64_t kHost = 5;
  return space == 0 ? "Device memory" : (space == kHost ? "Host memory" : fmt::format("Memory space {}", space));
}

class Planner {
 public:
  Planner(const Assignment& assignment, const Program& program, std::span<const hlo::Instruction* const> sources,
          Stacks& stacks)
      : assignment_(assignment), program_(program), sources_(sources), stacks_(stacks) {
    for (InstructionId id = 0; id < sources.size(); ++id) byId_[sources[id]->id()] = byName_[sources[id]->name()] = id;
    for (const Assignment::Buffer& buffer : assignment.logical_buffers()) buffers_[buffer.id()] = &buffer;
    for (const Assignment::Trace& trace : assignment.heap_simulator_traces()) {
      // The allocation that a trace names is often the wrong one.
      if (trace.events_size() > 0) tracesByFirstBuffer_[trace.events(0).buffer_id()] = &trace;
    }
  }

  std::vector<MemoryPlan> run() {
    std::map<int64_t, std::vector<const Assignment::Allocation*>> spaces;
    for (const Assignment::Allocation& allocation : assignment_.buffer_allocations()) {
      if (!allocation.is_thread_local()) spaces[allocation.color()].push_back(&allocation);
    }
    std::vector<MemoryPlan> plans;
    plans.reserve(spaces.size());
    for (const auto& [space, allocations] : spaces) plans.push_back(planOf(space, allocations));
    return plans;
  }

 private:
  // Buffers that share one piece of memory.
  struct Group {
    int64_t bytes = 0;
    int64_t members = 0;
    size_t allocation = 0;
  };

  MemoryPlan planOf(int64_t space, std::span<const Assignment::Allocation* const> allocations) {
    MemoryPlan plan{
        .space = space,
        .heap = {.name = nameOfSpace(space), .owners = Heap::Owners::ByPlan, .live = {0}, .stacks = program_.stacks}};
    std::vector<const Assignment::Trace*> traces;
    for (const Assignment::Allocation* allocation : allocations) {
      const Kind kind = kindOf(*allocation);
      const int64_t bytes = held(allocation->size());
      plan.bytesByKind[static_cast<size_t>(kind)] = held(plan.bytesByKind[static_cast<size_t>(kind)] + bytes);
      if (const Assignment::Trace* trace = kind == Kind::Temporary ? takeTraceOf(*allocation) : nullptr) {
        traces.push_back(trace);
        continue;
      }
      plan.heap.live[0] = held(plan.heap.live[0] + bytes);
      if (kind == Kind::Temporary) plan.untracedBytes = held(plan.untracedBytes + bytes);
      if (const Assignment::Buffer* largest = kind != Kind::Temporary ? largestOf(*allocation) : nullptr)
        add(plan, *largest, held(largest->size()), kind);
    }
    std::vector<const std::string*> instructions = {nullptr};
    for (const Assignment::Trace* trace : traces) replay(*trace, plan, instructions);
    if (const std::string* name = instructions[plan.heap.peak()]) plan.peakInstruction = validUtf8(*name);
    return plan;
  }

  const Assignment::Trace* takeTraceOf(const Assignment::Allocation& allocation) {
    for (const auto& assigned : allocation.assigned()) {
      if (const auto trace = tracesByFirstBuffer_.extract(assigned.logical_buffer_id())) return trace.mapped();
    }
    return nullptr;
  }

  const Assignment::Buffer* bufferOf(int64_t id) const {
    const auto found = buffers_.find(id);
    return found == buffers_.end() ? nullptr : found->second;
  }

  const Assignment::Buffer* largestOf(const Assignment::Allocation& allocation) const {
    const Assignment::Buffer* largest = nullptr;
    for (const auto& assigned : allocation.assigned()) {
      const Assignment::Buffer* buffer = bufferOf(assigned.logical_buffer_id());
      if (buffer != nullptr && buffer->size() > (largest != nullptr ? largest->size() : 0)) largest = buffer;
    }
    return largest;
  }

  // A share may come after its group's last free, and then takes the memory again.
  void replay(const Assignment::Trace& trace, MemoryPlan& plan, std::vector<const std::string*>& instructions) {
    enum : uint8_t { kAllocates, kFrees, kShares };
    std::vector<Group> groups;
    absl::flat_hash_map<int64_t, size_t> groupOf;
    for (const Assignment::Trace::Event& event : trace.events()) {
      const Assignment::Buffer* buffer = bufferOf(event.buffer_id());
      if (buffer == nullptr) continue;
      if (event.kind() == kAllocates) {
        groupOf[buffer->id()] = groups.size();
        groups.push_back({held(buffer->size())});
      }
      const auto known = groupOf.find(event.kind() == kShares ? event.share_with_canonical_id() : buffer->id());
      if (known == groupOf.end()) continue;
      const size_t index = known->second;
      Group& group = groups[groupOf[buffer->id()] = index];
      const bool frees = event.kind() == kFrees;
      if (frees && group.members == 0) continue;
      if (frees ? --group.members > 0 : group.members++ > 0) continue;
      plan.heap.live.push_back(held(plan.heap.live.back() + (frees ? -group.bytes : group.bytes)));
      instructions.push_back(&event.instruction_name());
      if (frees) plan.heap.allocations[group.allocation].until = plan.heap.last();
      if (!frees) group.allocation = add(plan, *buffer, group.bytes, Kind::Temporary);
    }
  }

  std::optional<InstructionId> instructionOf(const Assignment::Buffer::Location& location) const {
    if (const auto named = byName_.find(location.instruction_name());
        !location.instruction_name().empty() && named != byName_.end())
      return named->second;
    const auto found = byId_.find(location.instruction_id());
    return found == byId_.end() ? std::nullopt : std::optional(found->second);
  }

  size_t add(MemoryPlan& plan, const Assignment::Buffer& from, int64_t bytes, Kind kind) {
    const auto& place = from.defined_at().shape_index();
    MemoryPlan::Buffer buffer{.instruction = instructionOf(from.defined_at()), .kind = kind};
    const Instruction* instruction = buffer.instruction ? &program_.instructions[*buffer.instruction] : nullptr;
    if (instruction != nullptr) {
      const hlo::Shape* shape = &sources_[*buffer.instruction]->shape();
      for (const int64_t index : place)
        shape =
            index >= 0 && index < shape->tuple_shapes_size() ? &shape->tuple_shapes(static_cast<int>(index)) : shape;
      buffer.name = instruction->name + (place.empty() ? "" : fmt::format("{{{}}}", fmt::join(place, ",")));
      buffer.shape = describeShape(*shape);
    }
    const StackId stack = stacks_.under(
        instruction != nullptr ? instruction->stack : 0,
        stacks_.addFrame({buffer.name + ' ' + buffer.shape, instruction != nullptr ? instruction->source : ""}));
    // What has no line, as most parameters, is listed by its kind.
    stacks_.nodes[stack].site = stacks_.names.intern(
        instruction != nullptr && !instruction->source.empty() ? afterLast(instruction->source, "/") : titleOf(kind));
    stacks_.nodes[stack].module =
        stacks_.names.intern(instruction != nullptr ? beforeLast(instruction->scope, "/") : "");
    plan.heap.allocations.push_back({.bytes = bytes, .from = plan.heap.last(), .stack = stack});
    plan.buffers.push_back(std::move(buffer));
    return plan.buffers.size() - 1;
  }

  const Assignment& assignment_;
  const Program& program_;
  std::span<const hlo::Instruction* const> sources_;
  Stacks& stacks_;
  absl::flat_hash_map<int64_t, InstructionId> byId_;
  absl::flat_hash_map<std::string_view, InstructionId> byName_;
  absl::flat_hash_map<int64_t, const Assignment::Buffer*> buffers_;
  absl::flat_hash_map<int64_t, const Assignment::Trace*> tracesByFirstBuffer_;
};

}  // namespace

std::vector<MemoryPlan> plansOf(const hlo::BufferAssignment& assignment, const Program& program,
                                std::span<const hlo::Instruction* const> sources, Stacks& stacks) {
  return Planner(assignment, program, sources, stacks).run();
}

}  // namespace opscope::xspace
