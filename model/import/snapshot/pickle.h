#pragma once

#include <absl/status/statusor.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "model/base/column.h"
#include "model/base/interner.h"
#include "model/io/input.h"

namespace opscope::snapshot {

// A number, a text or a container of a Pickle.
class Value {
 public:
  enum class Kind : uint8_t { None, Number, WideNumber, Text, List, Dict };

  Value() = default;
  Value(Kind kind, uint64_t payload) : bits_((payload << kKindBits) | static_cast<uint64_t>(kind)) {}

  Kind kind() const { return static_cast<Kind>(bits_ % (1U << kKindBits)); }
  uint64_t payload() const { return bits_ >> kKindBits; }
  bool operator==(const Value&) const = default;

  static constexpr unsigned kKindBits = 3;

 private:
  uint64_t bits_ = 0;
};

// The data of a Python pickle. Its opcodes that import or call are refused, so nothing in it is ever run. Containers
// may be shared and may hold themselves, so walk only to a fixed depth; what is walked in all is bounded too.
class Pickle {
 public:
  static absl::StatusOr<Pickle> read(Input& input);

  Value root() const { return root_; }

  // These give nothing, or what is empty, for a value of another kind.
  std::optional<int64_t> numberOf(Value value) const;
  std::string_view textOf(Value value) const {
    return value.kind() == Value::Kind::Text ? std::string_view(texts_[static_cast<uint32_t>(value.payload())]) : "";
  }

  // The value to look a key up by.
  Value key(std::string_view text) { return {Value::Kind::Text, texts_.intern(text)}; }

  // Of a list or a tuple.
  template <typename Visit>
  void forEachItem(Value list, Visit visit) {
    if (list.kind() != Value::Kind::List) return;
    for (uint32_t chunk = containers_[list.payload()].first; chunk != 0; chunk = chunks_[chunk].next) {
      for (const Value item : walk(chunk)) visit(item);
    }
  }

  // The values of these keys in a dict, or None.
  template <size_t Count>
  std::array<Value, Count> pick(Value dict, const std::array<Value, Count>& keys) {
    std::array<Value, Count> values;
    if (dict.kind() != Value::Kind::Dict) return values;
    for (uint32_t chunk = containers_[dict.payload()].first; chunk != 0; chunk = chunks_[chunk].next) {
      const std::span<const Value> items = walk(chunk);
      for (size_t at = 0; at + 1 < items.size(); at += 2) {
        if (const auto known = std::ranges::find(keys, items[at]); known != keys.end())
          values[static_cast<size_t>(known - keys.begin())] = items[at + 1];
      }
    }
    return values;
  }

  // Lists that have the same are equal, though equal lists may differ in it.
  uint64_t identityOf(Value list) const;

 private:
  friend class Unpickler;

  // A container is filled in chunks. Chunk 0 is none.
  struct Container {
    uint32_t first = 0;
    uint32_t last = 0;
  };

  struct Chunk {
    uint64_t begin = 0;  // In `items_`, where equal chunks share their items.
    uint32_t count = 0;
    uint32_t next = 0;
  };

  std::span<const Value> walk(uint32_t chunk);

  Value root_;
  Interner texts_;
  Column<int64_t> wideNumbers_;
  Column<Value> items_;
  Column<Container> containers_;
  Column<Chunk> chunks_;
  uint64_t mayWalk_ = 0;
};

}  // namespace opscope::snapshot
