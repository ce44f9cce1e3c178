#include "model/sql/arrow.h"

#include <algorithm>
#include <bit>
#include <cerrno>

#include "model/base/cancellation.h"
#include "model/base/parallel.h"
#include "model/sql/arrow_abi.h"
#include "model/sql/value_index.h"
#include "model/text/strings.h"

namespace opscope::sql {

// The table is a column of structs.
struct ArrowTable {
  std::string name;
  const char* format = "+s";
  size_t length = 0;
  size_t nulls = 0;
  std::vector<uint8_t> valid;  // A bit for each row.
  Column<int64_t> wide;        // Numbers, or where each text starts.
  Column<int32_t> indices;
  std::string texts;
  std::vector<ArrowTable> children;
  std::unique_ptr<ArrowTable> dictionary;

  std::vector<const void*> buffers() const {
    const void* validity = nulls > 0 ? valid.data() : nullptr;
    if (*format == 'n') return {};
    if (*format == '+') return {validity};
    if (*format == 'U') return {validity, wide.begin(), texts.data()};
    return {validity, dictionary ? static_cast<const void*>(indices.begin()) : wide.begin()};
  }
};

namespace {

// Calls `store` with each row and its value.
template <typename Store>
void fill(ArrowTable& column, const Field::Reader& read, Store store) {
  column.valid.resize((column.length + 7) / 8);
  for (RowId row = 0; row < column.length; ++row) {
    stopIfCancelled(row);
    const Value value = read(row);
    column.nulls += isNull(value) ? 1 : 0;
    column.valid[row / 8] |= (isNull(value) ? 0U : 1U) << (row % 8);
    store(row, value);
  }
}

ArrowTable plainColumn(std::string name, CellType type, size_t length, const Field::Reader& read) {
  ArrowTable column{std::move(name), type == CellType::Text ? "U" : (type == CellType::Number ? "g" : "l"), length};
  column.wide.resize(length + 1);
  column.wide[0] = 0;
  fill(column, read, [&](RowId row, const Value& value) {
    if (type == CellType::Text) {
      column.texts += validUtf8(spellingOf(value));
      column.wide[row + 1] = std::ssize(column.texts);
    } else if (const auto* whole = std::get_if<int64_t>(&value); whole != nullptr && type == CellType::Integer) {
      column.wide[row] = *whole;
    } else {
      column.wide[row] = std::bit_cast<int64_t>(numberOf(value).value_or(0));
    }
  });
  return column;
}

ArrowTable dictionaryColumn(std::string name, size_t length, const Field::Reader& read) {
  ArrowTable column{std::move(name), "i", length};
  column.indices.resize(length + 1);
  ValueNumbers numbers;
  fill(column, read, [&](RowId row, const Value& value) {
    column.indices[row] = isNull(value) ? 0 : static_cast<int32_t>(numbers.numberOf(value));
  });
  column.dictionary = std::make_unique<ArrowTable>(
      plainColumn({}, CellType::Text, numbers.values().size(), [&](RowId row) { return numbers.values()[row]; }));
  return column;
}

// What an exported schema or array owns. A reader may move a child away, and release it later by itself.
template <typename Node>
struct Exported {
  ~Exported() {
    for (Node& node : nodes) {
      if (node.release != nullptr) node.release(&node);
    }
  }

  std::shared_ptr<const ArrowTable> table;
  std::vector<Node> nodes;  // The children, or the dictionary.
  std::vector<Node*> children;
  std::vector<const void*> buffers;
};

template <typename Node>
Node exported(const std::shared_ptr<const ArrowTable>& table, const ArrowTable& column) {
  auto own = std::make_unique<Exported<Node>>();
  own->table = table;
  own->nodes.reserve(column.children.size() + 1);
  for (const ArrowTable& child : column.children)
    own->children.push_back(&own->nodes.emplace_back(exported<Node>(table, child)));
  Node node;
  if (column.dictionary) node.dictionary = &own->nodes.emplace_back(exported<Node>(table, *column.dictionary));
  if constexpr (std::is_same_v<Node, ArrowSchema>) {
    node.format = column.format;
    node.name = column.name.c_str();
    node.flags = ArrowSchema::kNullable;
  } else {
    own->buffers = column.buffers();
    node.length = static_cast<int64_t>(column.length);
    node.nullCount = static_cast<int64_t>(column.nulls);
    node.bufferCount = std::ssize(own->buffers);
    node.buffers = own->buffers.data();
  }
  node.childCount = std::ssize(own->children);
  node.children = own->children.data();
  node.release = [](Node* self) {
    delete static_cast<Exported<Node>*>(self->own);
    self->release = nullptr;
  };
  node.own = own.release();
  return node;
}

// The whole table is one batch.
struct StreamState {
  std::shared_ptr<const ArrowTable> table;
  bool done = false;
};

template <typename Node>
int give(ArrowStream* stream, Node* out) noexcept {
  StreamState& state = *static_cast<StreamState*>(stream->own);
  const bool ended = std::is_same_v<Node, ArrowArray> && std::exchange(state.done, true);
  try {
    *out = ended ? Node() : exported<Node>(state.table, *state.table);
    return 0;
  } catch (const std::bad_alloc&) {
    return ENOMEM;
  }
}

}  // namespace

std::shared_ptr<const ArrowTable> arrowTableOf(const Relation& relation) {
  auto table = std::make_shared<ArrowTable>();
  table->length = relation.size();
  table->children.resize(relation.fields.size());
  parallelFor(relation.fields.size(), [&](size_t index) {
    const Field& field = relation.fields[index];
    table->children[index] = field.type == CellType::Text
                                 ? dictionaryColumn(field.name, table->length, field.open())
                                 : plainColumn(field.name, field.type, table->length, field.open());
  });
  return table;
}

std::shared_ptr<const ArrowTable> arrowTableOf(const Result& result) {
  auto table = std::make_shared<ArrowTable>();
  table->length = result.size();
  table->children.resize(result.columns.size());
  parallelFor(result.columns.size(), [&](size_t index) {
    constexpr std::array kTypes = {CellType::Integer, CellType::Number, CellType::Text};
    const ValueColumn& values = result.values[index];
    const std::string& name = result.columns[index].name;
    size_t widest = 0;
    for (size_t row = 0; row < values.size(); ++row) widest = std::max(widest, values[row].index());
    table->children[index] =
        widest == 0 ? ArrowTable{name, "n", values.size(), values.size()}
                    : plainColumn(name, kTypes[widest - 1], values.size(), [&](RowId row) { return values[row]; });
  });
  return table;
}

size_t rowCountOf(const ArrowTable& table) { return table.length; }

std::vector<std::string> columnNamesOf(const ArrowTable& table) {
  std::vector<std::string> names(table.children.size());
  std::ranges::transform(table.children, names.begin(), &ArrowTable::name);
  return names;
}

void* newArrowStream(std::shared_ptr<const ArrowTable> table) {
  return new ArrowStream{give<ArrowSchema>, give<ArrowArray>, [](ArrowStream*) { return "there is not enough memory"; },
                         [](ArrowStream* self) {
                           delete static_cast<StreamState*>(self->own);
                           self->release = nullptr;
                         },
                         new StreamState{std::move(table)}};
}

void freeArrowStream(void* stream) {
  const std::unique_ptr<ArrowStream> own(static_cast<ArrowStream*>(stream));
  if (own->release != nullptr) own->release(own.get());
}

}  // namespace opscope::sql
