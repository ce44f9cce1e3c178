#include "model/sql/virtual_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "model/sql/value_index.h"

namespace opscope::sql {
namespace {

using Sharing = Field::Sharing;

// One condition that a plan uses. SQLite tests each row again, so a plan need only leave none out.
struct Use {
  int field;
  unsigned char relation;
};

struct Plan {
  std::vector<Use> uses;
  std::optional<int> order;  // The field that the rows come in the order of.
};

struct Source {
  const Field::Reader& reader(int field) {
    Field::Reader& own = readers[static_cast<size_t>(field)];
    if (!own) own = this->field(field).open();
    return own;
  }
  const ValueIndex& index(int field) {
    if (!indexes.contains(field)) indexes.try_emplace(field, reader(field), relation.size());
    return indexes.at(field);
  }
  const Field& field(int index) const { return relation.fields[static_cast<size_t>(index)]; }

  Connection& connection;
  const Relation& relation;
  std::vector<Field::Reader> readers;
  std::map<int, ValueIndex> indexes;
  std::map<std::string, int> planNumbers;
  std::vector<Plan> plans;
};

struct VirtualTable : sqlite3_vtab {
  Source* source;
};

// Goes through a list of rows, or else through ranges.
struct Cursor : sqlite3_vtab_cursor {
  Source& source() const { return *static_cast<VirtualTable*>(pVtab)->source; }
  bool atEnd() const { return list.empty() && ranges.empty(); }
  RowId row() const { return list.empty() ? ranges.back().begin : list.front(); }
  void advance() {
    if (!list.empty()) {
      list = list.subspan(1);
    } else if (++ranges.back().begin == ranges.back().end) {
      ranges.pop_back();
    }
  }

  std::span<const RowId> list;
  std::vector<RowRange> ranges;  // The next is the last, and none is empty.
  std::vector<RowId> ordered;
};

std::string declarationOf(const Relation& relation) {
  std::string columns;
  for (const Field& field : relation.fields) {
    const std::string_view type =
        field.type == CellType::Text ? "TEXT" : (field.type == CellType::Integer ? "INTEGER" : "REAL");
    columns +=
        fmt::format("{}\"{}\" {}", columns.empty() ? "" : ", ", field.name, field.namesSlice ? kSliceType : type);
  }
  return fmt::format("CREATE TABLE x({})", columns);
}

bool isBound(unsigned char relation) {
  return relation == SQLITE_INDEX_CONSTRAINT_GT || relation == SQLITE_INDEX_CONSTRAINT_GE ||
         relation == SQLITE_INDEX_CONSTRAINT_LT || relation == SQLITE_INDEX_CONSTRAINT_LE;
}

// Takes the equality that the fewest rows share, and unless those are few, all that ranges answer.
void choosePlan(Source& source, sqlite3_index_info& info) {
  constexpr double kRows = 1e6;
  std::vector<int> chosen;
  std::optional<int> best;
  const auto fieldOf = [&](int at) -> const Field& { return source.field(info.aConstraint[at].iColumn); };
  for (int at = 0; at < info.nConstraint; ++at) {
    const auto& constraint = info.aConstraint[at];
    if (constraint.usable == 0 || constraint.iColumn < 0 ||
        sqlite3_stricmp(sqlite3_vtab_collation(&info, at), "BINARY") != 0)
      continue;
    const bool isEquality = constraint.op == SQLITE_INDEX_CONSTRAINT_EQ;
    if (isEquality && (!best || fieldOf(at).sharing > fieldOf(*best).sharing)) best = at;
    if (fieldOf(at).within && (isEquality || isBound(constraint.op))) chosen.push_back(at);
  }
  const Sharing sharing = best ? fieldOf(*best).sharing : Sharing::Many;
  if (sharing != Sharing::Many) chosen.clear();
  if (best && std::ranges::count(chosen, *best) == 0) chosen.push_back(*best);

  Plan plan;
  double rows = sharing == Sharing::Many ? kRows : (sharing == Sharing::Few ? 4 : 1);
  std::string key;
  for (const int at : chosen) {
    const Use use = plan.uses.emplace_back(Use{info.aConstraint[at].iColumn, info.aConstraint[at].op});
    info.aConstraintUsage[at].argvIndex = static_cast<int>(plan.uses.size());
    if (sharing == Sharing::Many) rows = std::max(rows / 20, 10.0);
    key += fmt::format("{} {},", use.field, use.relation);
  }
  // Grouping then needs no sorting of long names.
  if (info.nOrderBy == 1 && info.aOrderBy[0].desc == 0 && info.aOrderBy[0].iColumn >= 0 && sharing == Sharing::Many &&
      source.field(info.aOrderBy[0].iColumn).sharing == Sharing::Many) {
    plan.order = info.aOrderBy[0].iColumn;
    info.orderByConsumed = 1;
  }
  const auto [number, isNew] = source.planNumbers.try_emplace(key + std::to_string(plan.order.value_or(-1)),
                                                              static_cast<int>(source.plans.size()));
  if (isNew) source.plans.push_back(std::move(plan));
  info.idxNum = number->second;
  info.estimatedRows = static_cast<sqlite3_int64>(rows);
  info.estimatedCost = rows;
}

std::vector<RowRange> intersectionOf(const std::vector<RowRange>& some, const std::vector<RowRange>& others) {
  std::vector<RowRange> both;
  for (auto one = some.begin(), other = others.begin(); one != some.end() && other != others.end();) {
    const RowRange part{std::max(one->begin, other->begin), std::min(one->end, other->end)};
    if (part.begin < part.end) both.push_back(part);
    ++(one->end < other->end ? one : other);
  }
  return both;
}

void start(Cursor& cursor, const Plan& plan, sqlite3_value** operands) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  Source& source = cursor.source();
  const size_t size = source.relation.size();
  std::vector<RowRange> ranges(size > 0 ? 1 : 0, {0, static_cast<RowId>(size)});
  std::optional<std::span<const RowId>> list;
  for (size_t at = 0; at < plan.uses.size(); ++at) {
    const auto [index, relation] = plan.uses[at];
    const Field& field = source.field(index);
    const Value operand = valueOf(operands[at]);
    const std::optional<double> number = numberOf(operand);
    if (isNull(operand)) ranges.clear();
    // SQLite converts an operand of another type, so that is left to it.
    if (isNull(operand) || number.has_value() == (field.type == CellType::Text)) continue;
    if (!field.within) {
      list = source.index(index).rowsWith(operand);
      continue;
    }
    const bool fromAbove = relation == SQLITE_INDEX_CONSTRAINT_LT || relation == SQLITE_INDEX_CONSTRAINT_LE;
    const bool fromBelow = isBound(relation) && !fromAbove;
    ranges = intersectionOf(ranges, field.within(fromAbove ? -kEndless : *number, fromBelow ? kEndless : *number));
  }
  size_t inRanges = 0;
  for (const RowRange range : ranges) inRanges += range.size();
  if (list && list->size() > inRanges) list.reset();
  if (plan.order && !list && inRanges == size) {
    list = source.index(*plan.order).rows();
  } else if (plan.order) {
    cursor.ordered.clear();
    if (list) cursor.ordered.assign(list->begin(), list->end());
    for (const RowRange range : list ? std::span<const RowRange>() : ranges) {
      for (RowId row = range.begin; row < range.end; ++row) cursor.ordered.push_back(row);
    }
    source.index(*plan.order).putInOrder(cursor.ordered);
    list = cursor.ordered;
  }
  cursor.list = list.value_or(std::span<const RowId>());
  cursor.ranges.clear();
  if (!list) cursor.ranges.assign(ranges.rbegin(), ranges.rend());
}

// Without xCreate a table exists by its module's name, and no statement can make another.
sqlite3_module makeModule() {
  sqlite3_module module{};
  module.xConnect = [](sqlite3* handle, void* own, int, const char* const*, sqlite3_vtab** table, char**) {
    auto* source = static_cast<Source*>(own);
    return source->connection.guarded([&] {
      if (sqlite3_declare_vtab(handle, declarationOf(source->relation).c_str()) != SQLITE_OK) throw std::bad_alloc();
      *table = new VirtualTable{{}, source};
    });
  };
  module.xDisconnect = [](sqlite3_vtab* table) {
    delete static_cast<VirtualTable*>(table);
    return SQLITE_OK;
  };
  module.xBestIndex = [](sqlite3_vtab* table, sqlite3_index_info* info) {
    Source& source = *static_cast<VirtualTable*>(table)->source;
    return source.connection.guarded([&] { choosePlan(source, *info); });
  };
  module.xOpen = [](sqlite3_vtab* table, sqlite3_vtab_cursor** cursor) {
    return static_cast<VirtualTable*>(table)->source->connection.guarded([&] { *cursor = new Cursor(); });
  };
  module.xClose = [](sqlite3_vtab_cursor* cursor) {
    delete static_cast<Cursor*>(cursor);
    return SQLITE_OK;
  };
  module.xFilter = [](sqlite3_vtab_cursor* base, int plan, const char*, int, sqlite3_value** operands) {
    auto& cursor = *static_cast<Cursor*>(base);
    return cursor.source().connection.guarded(
        [&] { start(cursor, cursor.source().plans[static_cast<size_t>(plan)], operands); });
  };
  module.xNext = [](sqlite3_vtab_cursor* cursor) {
    static_cast<Cursor*>(cursor)->advance();
    return SQLITE_OK;
  };
  module.xEof = [](sqlite3_vtab_cursor* cursor) { return static_cast<Cursor*>(cursor)->atEnd() ? 1 : 0; };
  module.xColumn = [](sqlite3_vtab_cursor* base, sqlite3_context* context, int field) {
    const auto& cursor = *static_cast<Cursor*>(base);
    return cursor.source().connection.guarded(
        [&] { giveResult(context, cursor.source().reader(field)(cursor.row()), true); });
  };
  module.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* row) {
    *row = static_cast<Cursor*>(cursor)->row();
    return SQLITE_OK;
  };
  return module;
}

}  // namespace

void addTable(Connection& connection, const Relation& relation) {
  static const sqlite3_module kModule = makeModule();
  auto* source = new Source{connection, relation, std::vector<Field::Reader>(relation.fields.size())};
  if (sqlite3_create_module_v2(connection.handle, relation.name.c_str(), &kModule, source,
                               [](void* own) { delete static_cast<Source*>(own); }) != SQLITE_OK)
    throw std::bad_alloc();
}

}  // namespace opscope::sql
