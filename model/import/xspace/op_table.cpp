#include "model/import/xspace/op_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/producers/classes.h"
#include "model/producers/gpu.h"
#include "model/producers/xla/names.h"
#include "model/text/strings.h"

namespace opscope::xspace {

struct OpTable::Event {
  const Plane& plane;
  const xplane::XEventMetadata& metadata;
  std::string name;
  std::string hloOp;
  std::string hloModule;
  std::string frameworkOp;
  std::string scope;  // Where AMD's profiler has no framework op, it has this.
  std::string inputStage;
  std::optional<uint64_t> program;
  std::optional<int64_t> step;
  bool correlated;

  std::string text(std::string_view stat) const { return plane.text(metadata.stats(), stat); }
  std::optional<double> number(std::string_view stat) const { return plane.number(metadata.stats(), stat); }
};

namespace {

// Each table takes self time only from its own ops, as in XProf.
enum Family : uint8_t { kCompilerOps, kFrameworkOps, kSpans };

Op span(std::string name, Side side, OpKind kind) {
  return {.name = std::move(name),
          .side = side,
          .section = side == Side::Host ? Section::HostSpans : Section::DeviceSpans,
          .kind = kind,
          .family = kSpans};
}

Op step(std::string name, Side side) {
  Op op = span(std::move(name), side, OpKind::Step);
  op.section = Section::Unlisted;
  return op;
}

// The stat has the outermost call first.
std::string innermostFirst(std::string_view stack) {
  std::vector<std::string_view> frames = split(stack, '\n');
  std::ranges::reverse(frames);
  return fmt::format("{}", fmt::join(frames, "\n"));
}

void replaceIfGiven(std::string& value, std::string given) {
  if (!given.empty()) value = std::move(given);
}

}  // namespace

OpId OpTable::opFor(const Plane& plane, const Line& line, LineRole role, const OpKey& key) {
  const xplane::XEventMetadata& metadata = plane.event(key.metadata);
  const auto text = [&](uint32_t own, std::string_view stat) {
    return own != 0 ? validUtf8(line.texts[own]) : plane.text(metadata.stats(), stat);
  };
  Event event{plane,
              metadata,
              metadata.name().empty() ? fmt::format("(event {})", key.metadata) : validUtf8(metadata.name()),
              text(key.hloOp, "hlo_op"),
              text(key.hloModule, "hlo_module"),
              text(key.frameworkOp, "tf_op"),
              key.scope != 0 ? text(key.scope, "name") : std::string(),
              text(key.inputStage, "_ipl_stage_cat"),
              key.hasProgram ? key.program : plane.integer(metadata.stats(), "program_id"),
              key.hasStep ? std::optional(key.step) : parseNumber<int64_t>(plane.text(metadata.stats(), "step_num")),
              key.correlated};

  // The threads of a pool all meet the same ops.
  const std::string signature = fmt::format("{} {} {} {} {} {}{} {}\n{}\n{}\n{}", fmt::ptr(&plane), key.metadata,
                                            static_cast<int>(role), key.program, key.step, key.hasStep, key.correlated,
                                            event.hloOp, event.hloModule, event.frameworkOp, event.inputStage);
  if (const auto known = known_.find(signature); known != known_.end()) return known->second;

  Op op = describe(event, role);
  const std::string symbol =
      role == LineRole::TpuOps || role == LineRole::SparseCoreOps ? event.text("symbol_id") : std::string();
  const std::string identity =
      fmt::format("{}\n{}\n{}\n{}\n{}", idOf(op.section), op.origin().program, symbol, op.category, op.name);
  return known_[signature] = builder_.addOp(std::move(op), identity);
}

Op OpTable::describe(const Event& event, LineRole role) {
  const std::string shown =
      event.metadata.display_name().empty() ? event.name : validUtf8(event.metadata.display_name());
  switch (role) {
    case LineRole::TpuOps:
    case LineRole::SparseCoreOps:
      return describeTpuOp(event, role);
    case LineRole::GpuStream:
      return describeKernel(event);
    case LineRole::AsyncOps:
      return describeAsyncOp(event, shown);
    case LineRole::DeviceSteps:
      return step(parseNumber<int64_t>(event.name) ? "Step " + event.name : event.name, Side::Device);
    case LineRole::DeviceSpans:
      return span(shown, Side::Device, OpKind::Span);
    case LineRole::HostWithOps:
    case LineRole::HostOfDevice:
      break;
  }
  return describeHostEvent(event, role);
}

xla::InstructionFacts OpTable::factsOf(const Event& event, const std::string& name) {
  Programs::Program* program = programs_.find(event.program, event.hloModule);
  return (program == nullptr ? std::nullopt : program->instruction(name, event.plane.kind() == Plane::Kind::Gpu))
      .value_or(xla::InstructionFacts());
}

Op OpTable::describeHlo(const Event& event, const std::string& name, xla::InstructionFacts facts) {
  replaceIfGiven(facts.category, event.text("hlo_category"));
  replaceIfGiven(facts.source, event.text("source"));
  replaceIfGiven(facts.sourceStack, innermostFirst(event.text("source_stack")));
  if (const std::string shape = event.text("shape_with_layout"); facts.shape.empty()) facts.shape = shape;
  std::optional<xla::FrameworkOp> known = xla::parseFrameworkOp(event.frameworkOp);
  if (!known) known = xla::parseFrameworkOp(facts.frameworkOp);
  const xla::FrameworkOp framework =
      known ? *known : xla::parseFrameworkOp(event.scope + ":").value_or(xla::FrameworkOp());

  Op op = xla::describeInstruction(name, facts, framework, event.hloOp.empty() ? "" : event.name);
  OpOrigin origin{.program = event.program ? xla::programLabel(event.hloModule, *event.program) : event.hloModule,
                  .frameworkOp = framework.name,
                  .scope = std::string(beforeLast(framework.name.substr(0, framework.name.find('[')), "/")),
                  .source = facts.source,
                  .sourceStack = facts.sourceStack,
                  .shape = facts.shape};
  if (const auto* program = programs_.find(event.program, event.hloModule)) origin.program = program->label();
  if (event.number("flops") || event.number("bytes_accessed")) {
    origin.cost = OpCost{event.number("flops").value_or(0), event.number("bytes_accessed").value_or(0)};
  } else if (facts.estimate) {
    origin.cost = facts.estimate;
    origin.costIsEstimate = true;
  }
  op.sharedOrigin = std::make_shared<OpOrigin>(std::move(origin));
  return op;
}

Op OpTable::describeTpuOp(const Event& event, LineRole role) {
  // The event is named by the instruction's whole text: "%fusion.1 = f32[8] fusion(...)".
  std::string_view fromText = std::string_view(event.name).substr(0, event.name.find(" = "));
  if (fromText.starts_with('%')) fromText.remove_prefix(1);
  const std::string& shown = event.metadata.display_name();
  const std::string name = shown.empty() ? std::string(fromText) : validUtf8(shown);
  if (!event.program || event.number("symbol_id").value_or(0) == 0) return span(name, Side::Device, OpKind::Span);
  Op op = describeHlo(event, name, factsOf(event, name));
  op.traits.insertIf(xla::isRematerialisation(event.name, {}), Trait::Rematerialised);
  role == LineRole::TpuOps ? xla::putOnDevice(op) : xla::putOnSparseCore(op);
  return op;
}

Op OpTable::describeAsyncOp(const Event& event, const std::string& name) {
  Op op = span(name, Side::Device, OpKind::Span);
  op.category = event.text("hlo_category");
  op.opClass = describeHlo(event, name, factsOf(event, name)).opClass;
  op.leaf = true;
  return op;
}

Op OpTable::describeKernel(const Event& event) {
  if (event.hloOp.empty() && xla::isProfilerOverhead(event.name)) {
    Op op = span(event.name, Side::Device, OpKind::Span);
    op.category = "overhead";
    op.leaf = true;
    return op;
  }
  Op op{.name = event.name, .category = "unattributed"};
  if (!event.hloOp.empty()) {
    std::string name(afterLast(event.hloOp, "::"));
    xla::InstructionFacts facts = factsOf(event, name);
    if (xla::isCommandBuffer(name, facts.opcode)) {
      name = event.name;
      Programs::Program* program = programs_.find(event.program, event.hloModule);
      facts = (program == nullptr ? std::nullopt : program->kernel(name))
                  .value_or(xla::InstructionFacts{.category = "command buffer"});
    }
    op = describeHlo(event, name, std::move(facts));
  } else if (auto framework = xla::parseFrameworkOp(event.frameworkOp)) {
    op = xla::fromFrameworkOp(*std::move(framework));
  }
  if (op.name != event.name) op.kernel = event.name;
  xla::describeOnStream(op, !event.hloOp.empty());
  return op;
}

Op OpTable::describeHostEvent(const Event& event, LineRole role) {
  if (!event.hloOp.empty() && role == LineRole::HostWithOps) {
    const std::string name(afterLast(event.hloOp, "::"));
    return describeHlo(event, name, factsOf(event, name));
  }
  std::optional<xla::FrameworkOp> framework =
      event.name.ends_with(':') ? std::nullopt : xla::parseFrameworkOp(event.name);
  if (!framework && !event.correlated && event.hloOp.empty()) framework = xla::parseFrameworkOp(event.frameworkOp);
  if (framework || !event.inputStage.empty()) {
    Op op = event.inputStage.empty() ? xla::fromFrameworkOp(*std::move(framework))
                                     : xla::fromInputStage(event.name, event.inputStage);
    op.section = Section::FrameworkOps;
    op.family = kFrameworkOps;
    op.traits.insertIf(op.type.starts_with("IteratorGetNext"), Trait::InputWait);
    return op;
  }
  if (event.step && takeSteps_) return step(fmt::format("{} {}", event.name, *event.step), Side::Host);
  Op op = span(event.name, Side::Host, event.name.starts_with('$') ? OpKind::Frame : OpKind::Runtime);
  op.traits.insertIf(gpu::isSynchronisation(event.name), Trait::Sync);
  if (event.name.starts_with("IteratorGetNext")) op.traits.merge({Trait::Input, Trait::InputWait});
  if (op.kind != OpKind::Frame) return op;
  // "$file.py:line function"
  const std::string place = event.name.substr(1, event.name.find(' ') - 1);
  if (parseNumber<int>(afterLast(place, ":"))) op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.source = place});
  return op;
}

}  // namespace opscope::xspace
