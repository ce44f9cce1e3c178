#include "model/import/chrome/event_fields.h"

#include <absl/hash/hash.h>

#include <cmath>

#include "model/import/chrome/collective_fields.h"
#include "model/import/chrome/conventions.h"
#include "model/import/chrome/json_tokens.h"
#include "model/import/chrome/origin_arguments.h"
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

std::string_view keyText(const char* key) {
  size_t length = 0;
  while (key[length] != '"') length += key[length] == '\\' ? 2 : 1;
  return {key, length};
}

// An id holds across processes unless it is marked as local.
uint64_t keyOf(const EventFields& fields, std::string_view name) {
  const bool local = !fields.localId.empty();
  std::string id;
  std::string pid;
  return absl::HashOf(fields.category, fields.scope, name, plainId(local ? fields.localId : fields.id, id),
                      local ? plainId(fields.pid, pid) : "");
}

std::optional<double> finiteNumber(std::string_view text) {
  const auto value = parseNumber<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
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
RecordedWait waitFrom(const std::vector<RawArgument>& arguments, size_t event) {
  RecordedWait wait{{.slice = static_cast<SliceId>(event)}};
  for (const auto& [key, value] : arguments) {
    const std::optional<int64_t> number = parseWhole<int64_t>(value);
    if (number < 0 || number == UINT32_MAX) continue;
    if (keyIs(key, "stream")) wait.streams.stream = number;
    if (keyIs(key, "wait_on_stream")) wait.streams.awaitedStream = number;
    if (keyIs(key, "wait_on_cuda_event_record_corr_id")) wait.recordCall = number;
  }
  return wait;
}

// The arguments that say whose an event is.
class OwnerArguments {
 public:
  void take(const char* key, std::string_view value) {
    if (keyIs(key, "Sequence number")) sequence_ = value;
    if (keyIs(key, "Fwd thread id")) forwardThread_ = value;
    if (keyIs(key, "Call stack")) origin_.callStack = value;
    if (keyIs(key, "stack") && value.starts_with('[')) origin_.tracebacks = value;
    if (keyIs(key, "num_warps")) origin_.warps = value;
    if (keyIs(key, "num_stages")) origin_.stages = value;
    if (*key != 'k') return;
    if (keyIs(key, "kernel")) kernel_ = value;
    if (keyIs(key, "kernel_file")) origin_.kernelFile = value;
    if (keyIs(key, "kernel_kwargs")) origin_.kernelKwargs = value;
  }

  const OriginArguments& origin() const { return origin_; }

  void addToLastEvent(DecodedChunk& out) const {
    if (out.events.back().kind != Kind::Complete && out.events.back().kind != Kind::Begin) return;
    const auto event = static_cast<SliceId>(out.events.size() - 1);
    if (!kernel_.empty())
      out.namedLaunches.push_back(
          {event, contains(kernel_, "\\") ? keyOfKernel(unescaped(kernel_)) : keyOfKernel(kernel_)});
    if (sequence_.empty()) return;
    if (const auto sequence = parseWhole<int64_t>(sequence_); sequence >= 0)
      out.autogradNumbers.push_back(
          {event, parseWhole<uint32_t>(forwardThread_).value_or(0), static_cast<uint64_t>(*sequence)});
  }

 private:
  OriginArguments origin_;
  std::string_view sequence_;
  std::string_view forwardThread_;
  std::string_view kernel_;
};

// The argument that says what an event is, or whose, for the profilers whose categories do not.
std::string_view detailOf(const EventFields& fields, const std::vector<RawArgument>& arguments) {
  const std::string_view category = fields.category;
  if (category == "kernel")
    return !arguments.empty() && keyIs(arguments[0].key, "call_stack") ? arguments[0].value : std::string_view();
  if (!category.empty() && category != "Kernel" && category != "Node") return {};
  for (const auto& [key, value] : arguments) {
    if (keyIs(key, "parent_name") || keyIs(key, "provider") || keyIs(key, "Task Type")) return value;
    // rpd's type is the first word. The rest, such as an address, would make each call an op of its own.
    if (keyIs(key, "desc")) return {value.begin(), std::ranges::find_if_not(value, isLetter)};
  }
  return {};
}

}  // namespace

std::string_view plainId(std::string_view value, std::string& room) {
  if (std::ranges::all_of(value, [](char c) { return isDigit(c); })) return value;
  // In quotes, "1e5" is more likely a hexadecimal id than a hundred thousand.
  const bool quoted = *(value.data() - 1) == '"';
  if (quoted && value.find_first_of(".+") == std::string_view::npos) return value;
  return room = plainNumber(value);
}

void EventInterpreter::add(const EventFields& fields, const std::vector<RawArgument>& arguments, uint64_t offset,
                           DecodedChunk& out) {
  if (fields.empty) return;
  if (fields.phase.empty()) return out.faults.notEvents.note(offset);
  const char phase = fields.phase.size() == 1 ? fields.phase[0] : '?';
  if (phase == 'M') return addMetadata(fields, arguments, out);
  const std::optional<Kind> kind = kindOf(phase);
  if (!kind && phase != 'C') return out.faults.unknownPhases.note(offset);

  const auto time = parseMicroseconds(fields.time, options_.decimals);
  const auto length = kind == Kind::Complete ? parseMicroseconds(fields.length, options_.decimals) : 0;
  if (!time || !length || *length < 0 || *time + *length > kMostTicks) return out.faults.unusableTimes.note(offset);
  if (!kind) return addCounters(fields, arguments, *time, out);
  if (kind == Kind::Instant && fields.name == kMemoryEventName && addMemory(fields, arguments, *time, out)) return;
  if (kind == Kind::Instant && fields.name == "[OutOfMemory]") addMemory(fields, arguments, *time, out);
  if (kind == Kind::Instant && isBookkeeping(fields.name)) return;
  LaunchFlow launch = isFlow(*kind) ? launchFlowOf(fields.category, fields.name) : LaunchFlow::None;
  if (launch == LaunchFlow::Kineto && sawCorrelation_) launch = LaunchFlow::None;
  if (isFlow(*kind) && !options_.keepFlows && launch == LaunchFlow::None) return;

  Event& event = out.events.emplace_back();
  event.kind = *kind;
  event.time = *time;
  event.length = *length;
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
    event.key = absl::HashOf(plainId(fields.bindId, key_));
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
    joinKey(key_, plainId(fields.pid, pid), plainId(fields.tid, tid));
    lastThread_ = dictionary_.threads.intern(key_);
  }
  return lastThread_;
}

void EventInterpreter::describe(const EventFields& fields, const std::vector<RawArgument>& arguments,
                                DecodedChunk& out) {
  Event& event = out.events.back();
  std::string_view type;
  std::string_view step;
  std::string_view frameworkOp;
  std::string_view dimensions;
  std::string_view elementTypes;
  std::string_view values;
  OwnerArguments owner;
  for (const auto& [key, value] : arguments) {
    if (keyIs(key, "Input Dims") || keyIs(key, "Input dims") || keyIs(key, "input_type_shape")) {
      dimensions = value;
    } else if (keyIs(key, "Input type")) {
      elementTypes = value;
    } else if (keyIs(key, "Concrete Inputs")) {
      values = value;
    } else if ((keyIs(key, "Collective name") || keyIs(key, "Process Group Name")) && event.kind == Kind::Complete) {
      if (!out.collectives.empty() && out.collectives.back().first == out.events.size() - 1) continue;
      out.collectives.emplace_back(out.events.size() - 1, collectiveFrom(arguments));
    } else if (keyIs(key, "correlation")) {
      const auto correlation = parseWhole<uint64_t>(value);
      event.hasCorrelation = correlation.has_value();
      event.correlation = correlation.value_or(0);
      sawCorrelation_ = sawCorrelation_ || event.hasCorrelation;
    } else if (keyIs(key, "op_name") || keyIs(key, "hlo_category")) {
      type = value;
    } else if (keyIs(key, "block") && (event.kind == Kind::Complete || event.kind == Kind::Begin)) {
      if (const auto block = parseBlock(value, out.events.size() - 1)) out.blocks.push_back(*block);
    } else if (keyIs(key, "rank")) {
      event.rank = std::max(parseWhole<int32_t>(value).value_or(Event::kNoRank), Event::kNoRank);
    } else if (keyIs(key, "device")) {
      event.device = parseWhole<int16_t>(value).value_or(-1);
    } else if (keyIs(key, "cuda_sync_kind") && event.kind == Kind::Complete) {
      out.waits.push_back(waitFrom(arguments, out.events.size() - 1));
    } else if (keyIs(key, "tf_op")) {
      frameworkOp = value;
    } else if (keyIs(key, "step_num")) {
      if (step.empty()) step = "step";
    } else if (keyIs(key, "opscope")) {
      step = value;
    } else {
      owner.take(key, value);
    }
  }
  owner.addToLastEvent(out);
  joinKey(key_, fields.name, fields.category, type, step, frameworkOp, detailOf(fields, arguments));
  if (!owner.origin().empty()) owner.origin().appendTo(key_);
  event.op = dictionary_.ops.intern(key_);
  if (dimensions.empty()) return;
  // Other ops' scalars, such as learning rates, would make every call's shape a new one.
  joinKey(key_, dimensions, elementTypes, pytorch::costNeedsValues(fields.name) ? values : "");
  event.shape = dictionary_.shapes.intern(key_);
}

void EventInterpreter::addMetadata(const EventFields& fields, const std::vector<RawArgument>& arguments,
                                   DecodedChunk& out) {
  for (const auto& [key, value] : arguments) {
    if (keyIs(key, "name") || keyIs(key, "labels") || keyIs(key, "sort_index")) {
      out.metadata.push_back({threadOf(fields), std::string(fields.name), unescaped(value)});
    }
  }
}

void EventInterpreter::addCounters(const EventFields& fields, const std::vector<RawArgument>& arguments, Ticks time,
                                   DecodedChunk& out) {
  std::string pid;
  std::string id;
  for (const auto& [key, text] : arguments) {
    const auto value = finiteNumber(text);
    if (!value) continue;
    joinKey(key_, plainId(fields.pid, pid), fields.name,
            plainId(fields.localId.empty() ? fields.id : fields.localId, id), keyText(key));
    out.samples.push_back({time, *value, dictionary_.series.intern(key_)});
  }
}

// The series are PyTorch's running totals. Summing its `Bytes` instead would miss what was allocated before the
// recording.
bool EventInterpreter::addMemory(const EventFields& fields, const std::vector<RawArgument>& arguments, Ticks time,
                                 DecodedChunk& out) {
  std::string pid;
  std::string typeRoom;
  std::string idRoom;
  std::string_view deviceType;
  std::string_view deviceId;
  std::optional<double> allocated;
  std::optional<double> reserved;
  std::optional<int64_t> bytes;
  uint64_t address = 0;
  for (const auto& [key, value] : arguments) {
    if (keyIs(key, "Device Type")) deviceType = plainId(value, typeRoom);
    if (keyIs(key, "Device Id")) deviceId = plainId(value, idRoom);
    if (keyIs(key, "Total Allocated")) allocated = finiteNumber(value);
    if (keyIs(key, "Total Reserved")) reserved = finiteNumber(value);
    if (keyIs(key, "Bytes")) bytes = parseWhole<int64_t>(value);
    if (keyIs(key, "Addr"))
      address = parseWhole<uint64_t>(value).value_or(static_cast<uint64_t>(parseWhole<int64_t>(value).value_or(0)));
  }
  if (!allocated && !bytes) return false;
  const std::string device = std::string(deviceType).append(":").append(deviceId);
  const bool failed = fields.name != kMemoryEventName;
  if (deviceType == "0") reserved.reset();  // The CPU allocator reserves nothing.
  if (bytes) {
    constexpr int64_t kMost = HeapDraft::kMostBytes;
    const auto total = [](std::optional<double> value) {
      return value ? static_cast<int64_t>(std::clamp<double>(*value, 0, kMost)) : HeapDraft::kUnknown;
    };
    const uint32_t thread = threadOf(fields);
    joinKey(key_, plainId(fields.pid, pid), kMemoryEventName, std::string_view(device));
    out.memory.push_back(
        {{time, address, std::clamp(*bytes, -kMost, kMost), total(allocated), total(reserved), 0, thread},
         dictionary_.series.intern(key_),
         failed});
  }
  if (!allocated || failed) return true;
  const auto sample = [&](std::string_view name, double value) {
    joinKey(key_, plainId(fields.pid, pid), kMemoryEventName, std::string_view(device), name);
    out.samples.push_back({time, value, dictionary_.series.intern(key_)});
  };
  sample("allocated", *allocated);
  if (reserved) sample("reserved", *reserved);
  return true;
}

}  // namespace opscope::chrome
