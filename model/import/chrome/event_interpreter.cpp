#include "model/import/chrome/event_interpreter.h"

#include <absl/hash/hash.h>

#include <cmath>

#include "model/import/chrome/collective_fields.h"
#include "model/import/chrome/conventions.h"
#include "model/import/chrome/json_tokens.h"
#include "model/import/chrome/origin_arguments.h"
#include "model/import/chrome/scanning.h"
#include "model/producers/pytorch/costs.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

using Kind = Event::Kind;

std::optional<Kind> kindOf(char phase) {
  switch (phase) {
    case 'X':
      return Kind::Complete;
    case 'B':
      return Kind::Begin;
    case 'E':
      return Kind::End;
    case 'i':
    case 'I':
    case 'R':
      return Kind::Instant;
    case 'b':
    case 'S':
      return Kind::AsyncBegin;
    case 'e':
    case 'F':
      return Kind::AsyncEnd;
    case 'n':
    case 'T':
    case 'p':
      return Kind::AsyncInstant;
    case 's':
      return Kind::FlowStart;
    case 't':
      return Kind::FlowStep;
    case 'f':
      return Kind::FlowEnd;
    default:
      return std::nullopt;
  }
}

bool isAsync(Kind kind) { return kind == Kind::AsyncBegin || kind == Kind::AsyncEnd || kind == Kind::AsyncInstant; }
bool isFlow(Kind kind) { return kind == Kind::FlowStart || kind == Kind::FlowStep || kind == Kind::FlowEnd; }

// An id holds across processes unless it is marked as local.
uint64_t keyOf(const EventFields& fields, std::string_view name) {
  const bool local = !fields.localId.empty();
  std::string id;
  std::string pid;
  return absl::HashOf(fields.category, fields.scope, name, plainId(local ? fields.localId : fields.id, id),
                      local ? plainId(fields.pid, pid) : "");
}

// These three read the usual spelling quickly, and leave the others to the general parsers. Those that serve every
// event give no optional, since GCC copies one in a way that stalls the processor.
template <typename Integer>
[[gnu::always_inline]] inline bool readWhole(std::string_view text, Integer& number) {
  if (const int64_t usual = fewDigits(text); usual >= 0 && std::in_range<Integer>(usual)) {
    number = static_cast<Integer>(usual);
    return true;
  }
  if (text.empty()) return false;
  const std::optional<Integer> other = parseWhole<Integer>(text);
  number = other.value_or(number);
  return other.has_value();
}

std::optional<double> finiteNumber(std::string_view text) {
  if (const int64_t usual = fewDigits(text); usual >= 0) return static_cast<double>(usual);
  const auto value = parseNumber<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

[[gnu::always_inline]] inline bool readTicks(std::string_view microseconds, int decimals, Ticks& ticks) {
  constexpr size_t kFraction = sizeof(".000") - 1;
  const size_t size = microseconds.size();
  const bool hasFraction = size > kFraction && microseconds[size - kFraction] == '.';
  const int64_t whole = fewDigits(microseconds.substr(0, hasFraction ? size - kFraction : size));
  const int64_t fraction = hasFraction ? fewDigits(microseconds.substr(size - kFraction + 1)) : 0;
  if (decimals == 3 && whole >= 0 && fraction >= 0 && whole < (kMostTicks / 1000) - 1) {
    ticks = (whole * 1000) + fraction;
    return true;
  }
  const std::optional<Ticks> other = parseMicroseconds(microseconds, decimals);
  ticks = other.value_or(0);
  return other.has_value();
}

// [row_begin, row_end, col_begin, col_end]. A CUDA kernel's `block` has three numbers, and is something else.
std::optional<Tile> parseBlock(std::string_view list, size_t event) {
  if (!list.starts_with('[') || std::ranges::count(list, ',') != 3) return std::nullopt;
  std::vector<int64_t> ends;
  for (const std::string_view item : split(list.substr(1, list.size() - 2), ','))
    ends.push_back(parseWhole<int64_t>(unquoted(trimmed(item))).value_or(-1));
  if (ends.size() != 4 || std::ranges::min(ends) < 0 || ends[0] >= ends[1] || ends[2] >= ends[3]) return std::nullopt;
  return Tile{static_cast<SliceId>(event), Tile::Kind::Block, {ends[0], ends[1]}, {ends[2], ends[3]}};
}

// Kineto writes -1, with or without its sign, for what it does not know.
RecordedWait waitFrom(const RawArguments& arguments, size_t event) {
  RecordedWait wait{{.slice = static_cast<SliceId>(event)}};
  for (const auto& [key, value] : arguments.all()) {
    const std::optional<int64_t> number = parseWhole<int64_t>(value);
    if (number < 0 || number == UINT32_MAX) continue;
    if (keyIs(key, "stream")) wait.streams.stream = number;
    if (keyIs(key, "wait_on_stream")) wait.streams.awaitedStream = number;
    if (keyIs(key, "wait_on_cuda_event_record_corr_id")) wait.recordCall = number;
  }
  return wait;
}

OriginArguments originFrom(const RawArguments& arguments) {
  using enum Meaning;
  return {arguments[CallStack],  arguments[Tracebacks].starts_with('[') ? arguments[Tracebacks] : "",
          arguments[KernelFile], arguments[KernelKwargs],
          arguments[Warps],      arguments[Stages]};
}

// The rows of the side tables for the last event.
void addSideRows(const RawArguments& arguments, DecodedChunk& out) {
  using enum Meaning;
  const Kind kind = out.events.back().kind;
  if (kind != Kind::Complete && kind != Kind::Begin) return;
  const auto event = static_cast<SliceId>(out.events.size() - 1);
  if (arguments.has(Block)) {
    if (const auto block = parseBlock(arguments[Block], event)) out.blocks.push_back(*block);
  }
  if (const std::string_view kernel = arguments[Kernel]; !kernel.empty())
    out.namedLaunches.push_back({event, contains(kernel, "\\") ? keyOfKernel(unescaped(kernel)) : keyOfKernel(kernel)});
  if (int64_t sequence = 0; readWhole(arguments[Sequence], sequence) && sequence >= 0) {
    out.autogradNumbers.push_back({event, 0, static_cast<uint64_t>(sequence)});
    readWhole(arguments[ForwardThread], out.autogradNumbers.back().forwardThread);
  }
  if (kind != Kind::Complete) return;
  if (arguments.has(Collective)) out.collectives.emplace_back(event, collectiveFrom(arguments.all()));
  if (arguments.has(SyncKind)) out.waits.push_back(waitFrom(arguments, event));
}

// The argument that says what an event is, or whose, for the profilers whose categories do not.
std::string_view detailOf(const EventFields& fields, const RawArguments& arguments) {
  if (!arguments.has(Meaning::Detail)) return {};
  const std::string_view category = fields.category;
  if (const RawArgument& first = arguments.all()[0]; category == "kernel")
    return keyIs(first.key, "call_stack") ? first.value : "";
  if (!category.empty() && category != "Kernel" && category != "Node") return {};
  for (const auto& [key, value] : arguments.all()) {
    if (keyIs(key, "parent_name") || keyIs(key, "provider") || keyIs(key, "Task Type")) return value;
    // rpd's type is the first word. The rest, such as an address, would make each call an op of its own.
    if (keyIs(key, "desc")) return {value.begin(), std::ranges::find_if_not(value, isLetter)};
  }
  return {};
}

}  // namespace

std::string_view plainId(std::string_view value, std::string& room) {
  if (std::ranges::all_of(value, [](char c) { return isDigit(c) || c == '-'; })) return value;
  // In quotes, "1e5" is more likely a hexadecimal id than a hundred thousand.
  const bool quoted = *(value.data() - 1) == '"';
  if (quoted && value.find_first_of(".+") == std::string_view::npos) return value;
  return room = plainNumber(value);
}

void EventInterpreter::add(const EventFields& fields, const RawArguments& arguments, uint64_t offset,
                           DecodedChunk& out) {
  if (fields.empty) return;
  if (fields.phase.empty()) return out.faults.notEvents.note(offset);
  const char phase = fields.phase.size() == 1 ? fields.phase[0] : '?';
  if (phase == 'M') return addMetadata(fields, arguments, out);
  const std::optional<Kind> kind = kindOf(phase);
  if (!kind && phase != 'C') return out.faults.unknownPhases.note(offset);

  Ticks time = 0;
  Ticks length = 0;
  const bool timed = readTicks(fields.time, options_.decimals, time) &&
                     (kind != Kind::Complete || readTicks(fields.length, options_.decimals, length));
  if (!timed || length < 0 || time + length > kMostTicks) return out.faults.unusableTimes.note(offset);
  if (!kind) return addCounters(fields, arguments, time, out);
  if (kind == Kind::Instant && fields.name == kMemoryEventName && addMemory(fields, arguments, time, out)) return;
  if (kind == Kind::Instant && fields.name == "[OutOfMemory]") addMemory(fields, arguments, time, out);
  if (kind == Kind::Instant && isBookkeeping(fields.name)) return;
  LaunchFlow launch = isFlow(*kind) ? launchFlowOf(fields.category, fields.name) : LaunchFlow::None;
  if (launch == LaunchFlow::Kineto && sawCorrelation_) launch = LaunchFlow::None;
  if (isFlow(*kind) && !options_.keepFlows && launch == LaunchFlow::None) return;

  Event& event = out.events.emplace_back();
  event.kind = *kind;
  event.time = time;
  event.length = length;
  event.offset = offset;
  event.thread = threadOf(fields);
  if (isFlow(*kind)) {
    event.key = keyOf(fields, fields.name);
    event.launch = launch;
    event.bindsToEnclosing = fields.bindPoint == "e";
    return;
  }
  describe(fields, arguments, out);
  if (isAsync(*kind)) {
    event.key = keyOf(fields, {});
  } else if (options_.keepFlows && !fields.bindId.empty()) {
    std::string id;
    event.key = absl::HashOf(plainId(fields.bindId, id));
    event.flowsIn = fields.flowIn == "true";
    event.flowsOut = fields.flowOut == "true";
  }
}

uint32_t EventInterpreter::threadOf(const EventFields& fields) {
  if (fields.pid != lastPid_ || fields.tid != lastTid_) {
    lastPid_ = fields.pid;
    lastTid_ = fields.tid;
    std::string pid;
    std::string tid;
    lastThread_ = dictionary_.threads.intern(plainId(fields.pid, pid), plainId(fields.tid, tid));
  }
  return lastThread_;
}

void EventInterpreter::describe(const EventFields& fields, const RawArguments& arguments, DecodedChunk& out) {
  using enum Meaning;
  Event& event = out.events.back();
  event.hasCorrelation = readWhole(arguments[Correlation], event.correlation);
  sawCorrelation_ = sawCorrelation_ || event.hasCorrelation;
  if (readWhole(arguments[Rank], event.rank)) event.rank = std::max(event.rank, Event::kNoRank);
  readWhole(arguments[Device], event.device);
  addSideRows(arguments, out);

  const std::string_view step =
      arguments[Converted].empty() && arguments.has(StepNumber) ? "step" : arguments[Converted];
  const auto opWith = [&](auto... more) {
    return dictionary_.ops.intern(fields.name, fields.category, arguments[OpType], step, arguments[FrameworkOp],
                                  detailOf(fields, arguments), more...);
  };
  const OriginArguments origin = originFrom(arguments);
  event.op = origin.empty() ? opWith() : std::apply(opWith, origin.parts());
  if (arguments[Dimensions].empty()) return;
  // Other ops' scalars, such as learning rates, would make every call's shape a new one.
  event.shape = dictionary_.shapes.intern(arguments[Dimensions], arguments[ElementTypes],
                                          pytorch::costNeedsValues(fields.name) ? arguments[Values] : "");
}

void EventInterpreter::addMetadata(const EventFields& fields, const RawArguments& arguments, DecodedChunk& out) {
  for (const auto& [key, value] : arguments.all()) {
    if (keyIs(key, "name") || keyIs(key, "labels") || keyIs(key, "sort_index")) {
      out.metadata.push_back({threadOf(fields), std::string(fields.name), unescaped(value)});
    }
  }
}

void EventInterpreter::addCounters(const EventFields& fields, const RawArguments& arguments, Ticks time,
                                   DecodedChunk& out) {
  std::string pid;
  std::string id;
  for (const auto& [key, text] : arguments.all()) {
    const auto value = finiteNumber(text);
    if (!value) continue;
    const std::string_view given = fields.localId.empty() ? fields.id : fields.localId;
    out.samples.push_back(
        {time, *value,
         dictionary_.series.intern(plainId(fields.pid, pid), fields.name, plainId(given, id), keyText(key))});
  }
}

// The series are PyTorch's running totals. Summing its `Bytes` instead would miss what was allocated before the
// recording.
bool EventInterpreter::addMemory(const EventFields& fields, const RawArguments& arguments, Ticks time,
                                 DecodedChunk& out) {
  using enum Meaning;
  const std::optional<double> allocated = finiteNumber(arguments[TotalAllocated]);
  int64_t bytes = 0;
  const bool hasBytes = readWhole(arguments[Bytes], bytes);
  if (!allocated && !hasBytes) return false;
  std::array<std::string, 3> room;
  const std::string_view pid = plainId(fields.pid, room[0]);
  const std::string_view type = plainId(arguments[DeviceType], room[1]);
  const std::string device = std::string(type).append(1, ':').append(plainId(arguments[DeviceId], room[2]));
  const auto seriesOf = [&](std::string_view name) {
    return dictionary_.series.intern(pid, kMemoryEventName, std::string_view(device), name);
  };
  const bool failed = fields.name != kMemoryEventName;
  // The CPU allocator reserves nothing.
  const std::optional<double> reserved = type == "0" ? std::nullopt : finiteNumber(arguments[TotalReserved]);
  if (hasBytes) {
    constexpr int64_t kMost = HeapDraft::kMostBytes;
    const auto total = [](std::optional<double> value) {
      return value ? static_cast<int64_t>(std::clamp<double>(*value, 0, kMost)) : HeapDraft::kUnknown;
    };
    uint64_t address = 0;
    if (!readWhole(arguments[Address], address))
      address = static_cast<uint64_t>(parseWhole<int64_t>(arguments[Address]).value_or(0));
    out.memory.push_back(
        {{time, address, std::clamp(bytes, -kMost, kMost), total(allocated), total(reserved), 0, threadOf(fields)},
         seriesOf({}),
         failed});
  }
  if (!allocated || failed) return true;
  out.samples.push_back({time, *allocated, seriesOf("allocated")});
  if (reserved) out.samples.push_back({time, *reserved, seriesOf("reserved")});
  return true;
}

}  // namespace opscope::chrome
