#include "model/import/iree/op_table.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "model/producers/classes.h"
#include "model/text/strings.h"

namespace opscope::iree {
namespace {

std::string nameOf(uint32_t type) {
  // In the order of Operation.
  constexpr std::array kNames = {"operation", "barrier", "dispatch", "execute", "copy",     "fill",
                                 "update",    "read",    "write",    "alloca",  "dealloca", "host call"};
  return type < kNames.size() ? kNames[type] : fmt::format("operation {}", type);
}

// The compiler's names run "main$async_dispatch_2_matmul_64x128x128_f32". The user's function, in front, says nothing
// about what a dispatch does.
Op describeDispatch(const std::string& name) {
  static const RE2 kCompiled(R"((.*?)(?:\$async)?_dispatch_\d+(?:_(.*?))?(?:_((?:[\dD]+x)+\w+?|\d+)(?:_.*)?)?)");
  Op op{.name = name, .category = "dispatch"};
  OpOrigin origin;
  if (!RE2::FullMatch(name, kCompiled, &origin.scope, &op.type, &origin.shape)) {
    op.opClass = classifyName(name);
    return op;
  }
  op.opClass = op.type == "generic" ? OpClass::Elementwise : classifyName(op.type);
  // "elementwise_transpose" and "elementwise_broadcast" compute as they move.
  if (op.type.starts_with("elementwise")) op.opClass = OpClass::Elementwise;
  if (!op.type.empty())
    op.category = op.type.substr(
        0, op.type.starts_with("conv") || op.type.starts_with("pooling") ? op.type.find('_') : std::string::npos);
  op.sharedOrigin = std::make_shared<OpOrigin>(std::move(origin));
  return op;
}

}  // namespace

void OpTable::addFunction(const Record& record) {
  using namespace function;
  names_.try_emplace({record[kExecutable], record[kOrdinal]}, validUtf8(record.text(kSize, record[kNameLength])));
}

OpId OpTable::findDispatch(uint32_t device, FunctionId function, Side side, Section section) {
  const auto [entry, isNew] = dispatches_.try_emplace({device, function, section});
  if (!isNew) return entry->second;
  const auto recorded = names_.find(function);
  unrecorded_ += recorded == names_.end() ? 1 : 0;
  const bool named = recorded != names_.end() && !recorded->second.empty();
  Op op =
      describeDispatch(named ? recorded->second
                             : fmt::format("device{}/executable{}#{}", device, function.executable, function.ordinal));
  op.side = side;
  op.section = section;
  op.kind = side == Side::Device ? OpKind::Kernel : OpKind::Operator;
  op.activity = side == Side::Device ? activityOf(op.opClass) : Activity::None;
  op.leaf = true;  // Dispatches that overlap run on different workers, not inside each other.
  return entry->second = intern(std::move(op));
}

OpId OpTable::operation(uint32_t type, Side side, bool hasDispatches) {
  const auto [entry, isNew] = operations_.try_emplace({type, side, hasDispatches});
  if (!isNew) return entry->second;
  const auto is = [&](Operation one) { return type == static_cast<uint32_t>(one); };
  const bool moves = type >= static_cast<uint32_t>(Operation::Copy) && type <= static_cast<uint32_t>(Operation::Write);
  const bool encloses = is(Operation::Execute) || is(Operation::Dispatch);
  const bool works = moves || (encloses && !hasDispatches);
  Op op{.name = nameOf(type), .category = "queue", .opClass = moves ? OpClass::Copy : OpClass::Other, .side = side};
  if (side == Side::Device) {
    op.section = works ? Section::DeviceOps : Section::DeviceSpans;
    op.activity = works ? activityOf(op.opClass) : Activity::None;
  } else {
    op.section = works || is(Operation::HostCall) ? Section::HostOps : Section::HostSpans;
  }
  op.kind = works ? OpKind::Operator : OpKind::Span;
  op.leaf = works;
  return entry->second = intern(std::move(op));
}

OpId OpTable::submission(uint32_t type) {
  const auto [entry, isNew] = submissions_.try_emplace(type);
  if (!isNew) return entry->second;
  return entry->second = intern({.name = "submit " + nameOf(type),
                                 .category = "submission",
                                 .section = Section::Unlisted,
                                 .kind = OpKind::Instant,
                                 .leaf = true});
}

OpId OpTable::dependencyWait() {
  return intern({.name = "wait for dependencies",
                 .category = "submission",
                 .section = Section::HostSpans,
                 .kind = OpKind::Wait,
                 .leaf = true});
}

OpId OpTable::region() {
  return intern(
      {.name = "region", .category = "region", .section = Section::HostSpans, .kind = OpKind::Span, .leaf = true});
}

OpId OpTable::session(uint64_t number) {
  return intern({.name = fmt::format("Session {}", number),
                 .category = "session",
                 .section = Section::Unlisted,
                 .kind = OpKind::Span});
}

OpId OpTable::intern(Op op) {
  const auto [entry, isNew] = ops_.try_emplace({op.name, op.category, op.section});
  if (isNew) entry->second = builder_.addOp(std::move(op));
  return entry->second;
}

}  // namespace opscope::iree
