#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "model/base/enum_set.h"

// One event, as views into its JSON. That text is padded, so reading a little past a view is safe.
namespace opscope::chrome {

// Whether the JSON key whose text starts at `key` is `name`.
template <size_t Size>
[[gnu::always_inline]] inline bool keyIs(const char* key, const char (&name)[Size]) {
  // Far down a chain of tests, GCC calls memcmp instead of inlining it.
  return key[0] == name[0] && key[Size - 1] == '"' && __builtin_memcmp(key, name, Size - 1) == 0;
}

// Still escaped.
std::string_view keyText(const char* key);

// The arguments that are looked for in every event.
enum class Meaning : uint8_t {
  None,
  Dimensions,
  ElementTypes,
  Values,
  Collective,
  Correlation,
  OpType,
  Block,
  Rank,
  Device,
  SyncKind,
  FrameworkOp,
  StepNumber,
  Converted,
  Detail,
  Sequence,
  ForwardThread,
  CallStack,
  Tracebacks,
  Warps,
  Stages,
  Kernel,
  KernelFile,
  KernelKwargs,
  DeviceType,
  DeviceId,
  TotalAllocated,
  TotalReserved,
  Bytes,
  Address,
};

Meaning meaningOf(const char* key);

struct RawArgument {
  const char* key;
  std::string_view value;
};

class RawArguments {
 public:
  void clear() {
    all_.clear();
    present_ = {};
  }
  void add(const char* key, std::string_view value, Meaning meaning) {
    RawArgument& argument = all_.emplace_back();
    argument.key = key;
    argument.value = value;
    present_.insert(meaning);
    byMeaning_[static_cast<size_t>(meaning)] = value;
  }

  const std::vector<RawArgument>& all() const { return all_; }
  bool has(Meaning meaning) const { return present_.contains(meaning); }
  // The last with that meaning; empty if there is none.
  std::string_view operator[](Meaning meaning) const {
    return has(meaning) ? byMeaning_[static_cast<size_t>(meaning)] : std::string_view();
  }

 private:
  std::vector<RawArgument> all_;
  EnumSet<Meaning> present_;
  std::array<std::string_view, static_cast<size_t>(Meaning::Address) + 1> byMeaning_;
};

// Strings are without their quotes; an absent field, or a null, is empty.
struct EventFields {
  std::string_view phase, name, category, pid, tid, time, length;
  std::string_view id, localId, scope, bindId, bindPoint, flowIn, flowOut;
  std::string_view unused;  // Takes the value of any other key.
  bool empty = true;
};

using Field = std::string_view EventFields::*;

Field fieldNamed(const char* key);

}  // namespace opscope::chrome
