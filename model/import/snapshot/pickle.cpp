#include "model/import/snapshot/pickle.h"

#include <fmt/format.h>

#include <cstring>

#include "model/base/errors.h"
#include "model/base/limits.h"
#include "model/text/numbers.h"

namespace opscope::snapshot {
namespace {

using Kind = Value::Kind;

enum Opcode : uint8_t {
  kMark = 0x28,
  kEmptyTuple = 0x29,
  kStop = 0x2E,
  kBinFloat = 0x47,
  kBinInt = 0x4A,
  kBinInt1 = 0x4B,
  kBinInt2 = 0x4D,
  kNone = 0x4E,
  kBinUnicode = 0x58,
  kEmptyList = 0x5D,
  kAppend = 0x61,
  kAppends = 0x65,
  kBinGet = 0x68,
  kLongBinGet = 0x6A,
  kBinPut = 0x71,
  kLongBinPut = 0x72,
  kSetItem = 0x73,
  kTuple = 0x74,
  kSetItems = 0x75,
  kEmptyDict = 0x7D,
  kProto = 0x80,
  kTuple1 = 0x85,
  kTuple2 = 0x86,
  kTuple3 = 0x87,
  kTrue = 0x88,
  kFalse = 0x89,
  kLong1 = 0x8A,
  kShortUnicode = 0x8C,
  kMemoize = 0x94,
  kFrame = 0x95,
};

constexpr uint64_t kWalksForEachByte = 8;

struct Fault {
  absl::Status status;
};

std::string nameOfOpcode(uint8_t opcode) {
  constexpr auto kNames = std::to_array<std::pair<uint8_t, const char*>>({{0x63, "GLOBAL"},
                                                                          {0x93, "STACK_GLOBAL"},
                                                                          {0x52, "REDUCE"},
                                                                          {0x62, "BUILD"},
                                                                          {0x81, "NEWOBJ"},
                                                                          {0x51, "BINPERSID"}});
  const auto* known = std::ranges::find(kNames, opcode, &std::pair<uint8_t, const char*>::first);
  return known != kNames.end() ? known->second : fmt::format("{:#04x}", opcode);
}

}  // namespace

class Unpickler {
 public:
  Unpickler(Input& input, Pickle& pickle) : input_(input), out_(pickle) { out_.chunks_.append({}); }

  void run() {
    while (step()) {
    }
    out_.root_ = pop();
    out_.mayWalk_ = (kWalksForEachByte * offset()) + (1U << 20U);
  }

 private:
  static constexpr size_t kPieceBytes = size_t{256} << 10;

  uint64_t offset() const { return bufferOffset_ + static_cast<uint64_t>(at_ - buffer_.data()); }

  [[noreturn]] void fail(std::string_view what) const {
    throw Fault{errorWithAdvice(
        fmt::format("is a pickle that is {} at byte {}", what, formatCount(static_cast<int64_t>(offset()))),
        "Copy it again, or dump the snapshot again.")};
  }

  // Has that many bytes ready, unless the file ends first.
  void refill(size_t wanted) {
    bufferOffset_ = offset();
    const auto kept = static_cast<size_t>(end_ - at_);
    std::memmove(buffer_.data(), at_, kept);
    buffer_.resize(std::max(buffer_.size(), wanted + kPieceBytes));
    at_ = buffer_.data();
    end_ = at_ + kept + input_.read(std::span(buffer_).subspan(kept));
  }

  const char* take(size_t bytes) {
    if (static_cast<size_t>(end_ - at_) < bytes) {
      refill(bytes);
      if (static_cast<size_t>(end_ - at_) < bytes) fail("cut short");
    }
    return std::exchange(at_, at_ + bytes);
  }

  template <typename Number>
  Number next() {
    Number number;
    std::memcpy(&number, take(sizeof(number)), sizeof(number));
    return number;
  }

  // What lies under a mark belongs to the container around.
  size_t floor() const { return marks_.empty() ? 0 : marks_.back(); }

  Value top() const {
    if (stack_.size() <= floor()) fail("damaged");
    return stack_[stack_.size() - 1];
  }

  Value pop() {
    const Value value = top();
    stack_.resize(stack_.size() - 1);
    return value;
  }

  void pushNumber(int64_t number) {
    if (static_cast<uint64_t>(number) >> (64 - Value::kKindBits) == 0)
      return stack_.append({Kind::Number, static_cast<uint64_t>(number)});
    stack_.append({Kind::WideNumber, out_.wideNumbers_.size()});
    out_.wideNumbers_.append(number);
  }

  // Of a longer one, the low 64 bits are kept.
  void pushLong(size_t size) {
    const char* bytes = take(size);
    int64_t number = size > 0 && size < sizeof(number) && static_cast<signed char>(bytes[size - 1]) < 0 ? -1 : 0;
    std::memcpy(&number, bytes, std::min(size, sizeof(number)));
    pushNumber(number);
  }

  void pushText(size_t size) {
    requireAtMost(size, limits::kNameBytes, "bytes in one text");
    stack_.append({Kind::Text, out_.texts_.intern({take(size), size})});
  }

  Value newContainer(Kind kind) {
    out_.containers_.append({});
    return {kind, out_.containers_.size() - 1};
  }

  void addChunk(Value container, Pickle::Chunk chunk) {
    requireAtMost(out_.chunks_.size(), UINT32_MAX - 1, "containers");
    Pickle::Container& own = out_.containers_[container.payload()];
    const auto id = static_cast<uint32_t>(out_.chunks_.size());
    out_.chunks_.append(chunk);
    (own.first == 0 ? own.first : out_.chunks_[own.last].next) = id;
    own.last = id;
  }

  // Takes the last `count` values off the stack.
  Pickle::Chunk store(size_t count) {
    if (count > stack_.size() - floor() || count > UINT32_MAX) fail("damaged");
    const Pickle::Chunk chunk{out_.items_.size(), static_cast<uint32_t>(count)};
    for (size_t at = stack_.size() - count; at < stack_.size(); ++at) out_.items_.append(stack_[at]);
    stack_.resize(stack_.size() - count);
    return chunk;
  }

  void fill(Kind kind, Pickle::Chunk chunk) {
    if (top().kind() != kind || (kind == Kind::Dict && chunk.count % 2 != 0)) fail("damaged");
    addChunk(top(), chunk);
  }

  void pushTuple(size_t count) {
    const Pickle::Chunk chunk = store(count);
    stack_.append(newContainer(Kind::List));
    fill(Kind::List, chunk);
  }

  size_t popMark() {
    if (marks_.empty()) fail("damaged");
    const size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  void remember(size_t number) {
    // Writers count up from 0 or 1.
    if (number > memo_.size() + 1) fail("damaged");
    if (number < memo_.size()) references_.clear();
    while (memo_.size() <= number) memo_.append({});
    memo_[number] = top();
  }

  void recall(size_t number) {
    if (number >= memo_.size()) fail("damaged");
    stack_.append(memo_[number]);
  }

  // Most of a snapshot is lists of frames that came before, and most such lists came before too. One is known again by
  // its bytes, and shares its items.
  bool appendReferences() {
    if (end_ - at_ < static_cast<ptrdiff_t>(kPieceBytes / 16) && !ended_) {
      refill(0);
      ended_ = end_ != buffer_.data() + buffer_.size();
    }
    const char* past = at_;
    size_t count = 0;
    for (; end_ - past > 5 && (*past == kBinGet || *past == kLongBinGet); ++count) past += *past == kBinGet ? 2 : 5;
    if (count < 2 || *past != kAppends) return false;
    const auto [known, isNew] = references_.try_emplace(runs_.intern({at_, past}));
    if (isNew) {
      while (at_ != past) recall(next<uint8_t>() == kBinGet ? next<uint8_t>() : next<uint32_t>());
      known->second = store(count);
    }
    at_ = past + 1;
    fill(Kind::List, known->second);
    return true;
  }

  // False at the end.
  bool step() {
    const auto opcode = next<uint8_t>();
    switch (opcode) {
      case kStop:
        return false;
      case kProto:
        take(1);
        break;
      case kFrame:
        take(8);
        break;
      case kMark:
        if (!appendReferences()) marks_.push_back(stack_.size());
        requireAtMost(marks_.size(), limits::kNesting, "levels of nesting");
        break;
      case kEmptyDict:
        stack_.append(newContainer(Kind::Dict));
        break;
      case kEmptyList:
      case kEmptyTuple:
        stack_.append(newContainer(Kind::List));
        break;
      case kAppend:
        fill(Kind::List, store(1));
        break;
      case kAppends:
        fill(Kind::List, store(popMark()));
        break;
      case kSetItem:
        fill(Kind::Dict, store(2));
        break;
      case kSetItems:
        fill(Kind::Dict, store(popMark()));
        break;
      case kTuple:
        pushTuple(popMark());
        break;
      case kTuple1:
      case kTuple2:
      case kTuple3:
        pushTuple(opcode - kTuple1 + 1U);
        break;
      case kBinFloat:
        take(8);
        [[fallthrough]];  // No figure that is read is one.
      case kNone:
        stack_.append({});
        break;
      case kTrue:
      case kFalse:
        pushNumber(opcode == kTrue ? 1 : 0);
        break;
      case kBinInt1:
        pushNumber(next<uint8_t>());
        break;
      case kBinInt2:
        pushNumber(next<uint16_t>());
        break;
      case kBinInt:
        pushNumber(next<int32_t>());
        break;
      case kLong1:
        pushLong(next<uint8_t>());
        break;
      case kShortUnicode:
        pushText(next<uint8_t>());
        break;
      case kBinUnicode:
        pushText(next<uint32_t>());
        break;
      case kMemoize:
        memo_.append(top());
        break;
      case kBinPut:
        remember(next<uint8_t>());
        break;
      case kLongBinPut:
        remember(next<uint32_t>());
        break;
      case kBinGet:
        recall(next<uint8_t>());
        break;
      case kLongBinGet:
        recall(next<uint32_t>());
        break;
      default:
        throw Fault{
            errorWithAdvice(fmt::format("is a pickle with the opcode {} at byte {}, which no memory snapshot has",
                                        nameOfOpcode(opcode), formatCount(static_cast<int64_t>(offset() - 1))),
                            "opscope reads only plain data from a pickle, and runs nothing. Give it what "
                            "torch.cuda.memory._dump_snapshot wrote.")};
    }
    return true;
  }

  Input& input_;
  Pickle& out_;
  std::string buffer_;
  const char* at_ = buffer_.data();
  const char* end_ = at_;
  uint64_t bufferOffset_ = 0;
  bool ended_ = false;
  Column<Value> stack_;
  Column<Value> memo_;
  std::vector<size_t> marks_;
  Interner runs_;                                            // The bytes of lists of references,
  absl::flat_hash_map<uint32_t, Pickle::Chunk> references_;  // and their items.
};

absl::StatusOr<Pickle> Pickle::read(Input& input) {
  Pickle pickle;
  try {
    Unpickler(input, pickle).run();
  } catch (const Fault& fault) {
    return fault.status;
  }
  return pickle;
}

std::optional<int64_t> Pickle::numberOf(Value value) const {
  if (value.kind() == Kind::WideNumber) return wideNumbers_[value.payload()];
  return value.kind() == Kind::Number ? std::optional(static_cast<int64_t>(value.payload())) : std::nullopt;
}

uint64_t Pickle::identityOf(Value list) const {
  if (list.kind() != Kind::List || containers_[list.payload()].first == 0) return 0;
  const Chunk& first = chunks_[containers_[list.payload()].first];
  return first.next == 0 && first.count > 0 ? (first.begin * 2) + 1 : (list.payload() + 1) * 2;
}

std::span<const Value> Pickle::walk(uint32_t chunk) {
  const Chunk& own = chunks_[chunk];
  if (own.count >= mayWalk_) throw LimitExceeded(kWalksForEachByte, "shared values for each of its bytes");
  mayWalk_ -= own.count + 1;
  return {items_.begin() + own.begin, own.count};
}

}  // namespace opscope::snapshot
