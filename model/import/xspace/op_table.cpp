#include "model/import/xspace/op_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/producers/classes.h"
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

Op fromFrameworkOp(FrameworkOp framework) {
  Op op{.name = std::move(framework.name), .category = framework.type, .type = framework.type};
  op.opClass = classifyName(op.type);
  op.pass = passOf(op.name, op.type);
  op.traits.insertIf(op.pass == Pass::Input, Trait::Input);
  op.traits.insertIf(isRematerialisation({}, op.name), Trait::Rematerialised);
  op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.scope = std::string(beforeLast(op.name, "/"))});
  return op;
}

void putOnDevice(Op& op) {
  op.side = Side::Device;
  op.section = Section::DeviceOps;
  op.kind = OpKind::Kernel;
  op.activity = op.traits.contains(Trait::HasInnerOps) ? Activity::Control : activityOf(op.opClass);
}

OpClass classOfFusion(const Op& op, const InstructionFacts& facts, const FrameworkOp& framework) {
  if (facts.bodyClass) return *facts.bodyClass;
  // These two are built around one weighty op, whose framework op they bear.
  const bool hasHero = op.category == "output fusion" || op.category == "custom fusion";
  for (const OpClass guess : {hasHero ? classifyName(framework.type) : OpClass::Other, classifyFusionName(op.name)}) {
    if (guess != OpClass::Other && guess != OpClass::Elementwise) return guess;
  }
  return OpClass::Elementwise;
}

OpClass classOf(const Op& op, const InstructionFacts& facts, const FrameworkOp& framework, std::string_view kernel) {
  if (op.traits.contains(Trait::HasInnerOps)) return OpClass::Other;
  OpClass opClass = classifyName(op.category);
  if (isFusion(op.category) && opClass == OpClass::Elementwise) opClass = classOfFusion(op, facts, framework);
  // A Pallas kernel is named by the scope around it.
  const std::string_view type =
      framework.type == "pallas_call" ? afterLast(beforeLast(framework.name, "/pallas_call"), "/") : framework.type;
  if (opClass == OpClass::Other) opClass = classifyFirstKnown({facts.customCallTarget, op.name, kernel, type});
  // A TPU does matrix products as convolutions.
  return opClass == OpClass::Conv && classifyName(type) == OpClass::Matmul ? OpClass::Matmul : opClass;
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
              key.hasProgram ? key.program : plane.integer(metadata.stats(), "program_id"),
              key.hasStep ? std::optional(key.step) : parseNumber<int64_t>(plane.text(metadata.stats(), "step_num")),
              key.correlated};

  // The threads of a pool all meet the same ops.
  const std::string signature =
      fmt::format("{} {} {} {} {} {}{} {}\n{}\n{}", fmt::ptr(&plane), key.metadata, static_cast<int>(role), key.program,
                  key.step, key.hasStep, key.correlated, event.hloOp, event.hloModule, event.frameworkOp);
  if (const auto known = known_.find(signature); known != known_.end()) return known->second;

  Op op = describe(event, role);
  const std::string symbol = role == LineRole::TpuOps ? event.text("symbol_id") : std::string();
  const std::string identity =
      fmt::format("{}\n{}\n{}\n{}\n{}", idOf(op.section), op.origin().program, symbol, op.category, op.name);
  return known_[signature] = builder_.addOp(std::move(op), identity);
}

Op OpTable::describe(const Event& event, LineRole role) {
  const std::string shown =
      event.metadata.display_name().empty() ? event.name : validUtf8(event.metadata.display_name());
  switch (role) {
    case LineRole::TpuOps:
      return describeTpuOp(event);
    case LineRole::GpuStream:
      return describeKernel(event);
    case LineRole::AsyncOps: {
      Op op = span(shown, Side::Device, OpKind::Span);
      op.category = event.text("hlo_category");
      op.opClass = classifyName(op.category);
      op.leaf = true;
      return op;
    }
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

Op OpTable::describeHlo(const Event& event, const std::string& name) {
  Programs::Program* program = programs_.find(event.program, event.hloModule);
  InstructionFacts facts =
      (program == nullptr ? std::nullopt : program->instruction(name)).value_or(InstructionFacts());
  replaceIfGiven(facts.category, event.text("hlo_category"));
  replaceIfGiven(facts.source, event.text("source"));
  replaceIfGiven(facts.sourceStack, innermostFirst(event.text("source_stack")));
  if (const std::string shape = event.text("shape_with_layout"); facts.shape.empty()) facts.shape = shape;
  std::optional<FrameworkOp> known = parseFrameworkOp(event.frameworkOp);
  if (!known) known = parseFrameworkOp(facts.frameworkOp);
  const FrameworkOp framework = known ? *known : parseFrameworkOp(event.scope + ":").value_or(FrameworkOp());

  Op op{.name = name, .category = facts.category.empty() ? "unknown" : facts.category, .type = facts.opcode};
  op.traits = traitsOf(op.category, name, framework.name);
  op.pass = passOf(framework.name, framework.type);
  if (op.traits.contains(Trait::Collective)) markCollective(op, op.category);
  op.opClass = classOf(op, facts, framework, event.hloOp.empty() ? "" : event.name);
  OpOrigin origin{.program = event.program ? programLabel(event.hloModule, *event.program) : event.hloModule,
                  .frameworkOp = framework.name,
                  .scope = std::string(beforeLast(framework.name.substr(0, framework.name.find('[')), "/")),
                  .source = facts.source,
                  .sourceStack = facts.sourceStack,
                  .shape = facts.shape};
  if (program != nullptr) origin.program = program->label();
  if (event.number("flops") || event.number("bytes_accessed")) {
    origin.cost = OpCost{event.number("flops").value_or(0), event.number("bytes_accessed").value_or(0)};
  }
  op.sharedOrigin = std::make_shared<OpOrigin>(std::move(origin));
  return op;
}

Op OpTable::describeTpuOp(const Event& event) {
  // The event is named by the instruction's whole text: "%fusion.1 = f32[8] fusion(...)".
  std::string_view fromText = std::string_view(event.name).substr(0, event.name.find(" = "));
  if (fromText.starts_with('%')) fromText.remove_prefix(1);
  const std::string& shown = event.metadata.display_name();
  const std::string name = shown.empty() ? std::string(fromText) : validUtf8(shown);
  if (!event.program || event.number("symbol_id").value_or(0) == 0) return span(name, Side::Device, OpKind::Span);
  Op op = describeHlo(event, name);
  op.traits.insertIf(isRematerialisation(event.name, {}), Trait::Rematerialised);
  putOnDevice(op);
  return op;
}

Op OpTable::describeKernel(const Event& event) {
  Op op{.name = event.name, .category = "unattributed"};
  if (!event.hloOp.empty()) {
    op = describeHlo(event, std::string(afterLast(event.hloOp, "::")));
  } else if (auto framework = parseFrameworkOp(event.frameworkOp)) {
    op = fromFrameworkOp(*std::move(framework));
  }
  if (op.name != event.name) op.kernel = event.name;
  const OpClass byKernel = classifyName(event.name);
  // TensorFlow's Send and Recv are mostly copies between the host and one device.
  const bool plainCopy = event.hloOp.empty() && event.name.starts_with("Mem") && byKernel == OpClass::Copy;
  if (op.opClass == OpClass::Other || (plainCopy && op.opClass == OpClass::Comm)) op.opClass = byKernel;
  putOnDevice(op);
  const bool moves =
      byKernel == OpClass::Copy && (containsIgnoringCase(event.name, "mem") || contains(event.name, "rocclr"));
  if (op.activity != Activity::Comm) op.activity = moves ? Activity::Copy : Activity::Compute;
  if (containsIgnoringCase(event.name, "nccl")) op.activity = Activity::Comm;
  if (op.activity == Activity::Comm && !op.traits.contains(Trait::Collective)) markCollective(op, op.type + event.name);
  op.leaf = true;
  return op;
}

Op OpTable::describeHostEvent(const Event& event, LineRole role) {
  if (!event.hloOp.empty() && role == LineRole::HostWithOps) {
    return describeHlo(event, std::string(afterLast(event.hloOp, "::")));
  }
  std::optional<FrameworkOp> framework = event.name.ends_with(':') ? std::nullopt : parseFrameworkOp(event.name);
  if (!framework && !event.correlated && event.hloOp.empty()) framework = parseFrameworkOp(event.frameworkOp);
  if (framework) {
    Op op = fromFrameworkOp(*std::move(framework));
    op.section = Section::FrameworkOps;
    op.family = kFrameworkOps;
    op.traits.insertIf(op.type.starts_with("IteratorGetNext"), Trait::InputWait);
    return op;
  }
  if (event.step && takeSteps_) return step(fmt::format("{} {}", event.name, *event.step), Side::Host);
  Op op = span(event.name, Side::Host, event.name.starts_with('$') ? OpKind::Frame : OpKind::Runtime);
  op.traits.insertIf(isSynchronisation(event.name), Trait::Sync);
  if (event.name.starts_with("IteratorGetNext")) op.traits.merge({Trait::Input, Trait::InputWait});
  if (op.kind != OpKind::Frame) return op;
  // "$file.py:line function"
  const std::string place = event.name.substr(1, event.name.find(' ') - 1);
  if (parseNumber<int>(afterLast(place, ":"))) op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.source = place});
  return op;
}

}  // namespace opscope::xspace
