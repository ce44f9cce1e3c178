#include "model/sql/functions.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "model/analysis/query/arguments.h"
#include "model/analysis/query/scope.h"
#include "model/analysis/steps/steps.h"
#include "model/sql/relations.h"

namespace opscope::sql {
namespace {

using Arguments = std::span<sqlite3_value* const>;

struct Function {
  Connection& connection;
  std::function<void(sqlite3_context* context, Arguments arguments)> call;
  std::function<Value(std::vector<double>& values, double percent)> finish;  // Of an aggregate.
};

template <typename Work>
void guarded(sqlite3_context* context, Work work) {
  const auto& function = *static_cast<const Function*>(sqlite3_user_data(context));
  if (function.connection.guarded([&] { work(function); }) != SQLITE_OK)
    sqlite3_result_error_code(context, SQLITE_ERROR);
}

void fail(sqlite3_context* context, const absl::Status& status) {
  sqlite3_result_error(context, std::string(status.message()).c_str(), -1);
}

// Calls `use` with what `make` gives for the text of an argument. SQLite keeps that for as long as the text is
// constant.
template <typename Made, typename Make, typename Use>
void withPrepared(sqlite3_context* context, Arguments arguments, int place, Make make, Use use) {
  if (const auto* kept = static_cast<const Made*>(sqlite3_get_auxdata(context, place))) return use(*kept);
  const Value text = valueOf(arguments[static_cast<size_t>(place)]);
  if (isNull(text)) return;
  absl::StatusOr<std::unique_ptr<Made>> made = make(spellingOf(text));
  if (!made.ok()) return fail(context, made.status());
  use(**made);
  sqlite3_set_auxdata(context, place, made->release(), [](void* own) { delete static_cast<Made*>(own); });
}

void giveArgument(const Profile& profile, sqlite3_context* context, Arguments arguments) {
  using Held = std::shared_ptr<const ArgumentColumn>;
  const auto read = [&](const std::string& key) -> absl::StatusOr<std::unique_ptr<Held>> {
    auto column = std::make_unique<Held>(argumentColumn(profile, std::string(kArgumentPrefix) + key));
    if (!(*column)->fault.ok()) return (*column)->fault;
    return column;
  };
  withPrepared<Held>(context, arguments, 1, read, [&](const Held& column) {
    if (const auto slice = sliceNamedBy(valueOf(arguments[0]), profile))
      giveResult(context, column->values[*slice], false);
  });
}

void giveMatch(const Profile& profile, sqlite3_context* context, Arguments arguments) {
  const auto prepare = [&](const std::string& text) -> absl::StatusOr<std::unique_ptr<ScopedSlices>> {
    const absl::StatusOr<Query> query = Query::parse(text);
    if (const absl::Status status = query.ok() ? checkQuery(profile, *query) : query.status(); !status.ok())
      return status;
    return std::make_unique<ScopedSlices>(profile, Scope{.filter = *query});
  };
  withPrepared<ScopedSlices>(context, arguments, 1, prepare, [&](const ScopedSlices& hits) {
    if (const auto slice = sliceNamedBy(valueOf(arguments[0]), profile))
      sqlite3_result_int(context, hits.contains(*slice) ? 1 : 0);
  });
}

void giveRegexp(sqlite3_context* context, Arguments arguments) {
  const auto compile = [](const std::string& pattern) -> absl::StatusOr<std::unique_ptr<RE2>> {
    auto expression = std::make_unique<RE2>(pattern, RE2::Quiet);
    if (!expression->ok()) return absl::InvalidArgumentError("not a regular expression: " + expression->error());
    return expression;
  };
  withPrepared<RE2>(context, arguments, 0, compile, [&](const RE2& expression) {
    if (const Value text = valueOf(arguments[1]); !isNull(text))
      sqlite3_result_int(context, RE2::PartialMatch(spellingOf(text), expression) ? 1 : 0);
  });
}

struct Gathered {
  std::vector<double> values;
  double percent = 0;
};

// Null if there is none yet, unless it is to be made.
Gathered** gatheredOf(sqlite3_context* context, bool make) {
  return static_cast<Gathered**>(sqlite3_aggregate_context(context, make ? sizeof(Gathered*) : 0));
}

void gather(sqlite3_context* context, Arguments arguments) {
  const double percent = arguments.size() > 1 ? numberOf(valueOf(arguments[1])).value_or(-1) : 50;
  if (percent < 0 || percent > 100)
    return fail(context, absl::InvalidArgumentError("percentile() takes a percentage from 0 to 100"));
  const Value value = valueOf(arguments[0]);
  if (isNull(value)) return;
  if (!numberOf(value))
    return fail(context, absl::InvalidArgumentError("percentile() and median() take numbers, not text"));
  Gathered** own = gatheredOf(context, true);
  if (own == nullptr) throw std::bad_alloc();
  if (*own == nullptr) *own = new Gathered{{}, percent};
  (*own)->values.push_back(*numberOf(value));
}

void finishGathering(sqlite3_context* context) {
  Gathered** own = gatheredOf(context, false);
  const std::unique_ptr<Gathered> gathered(own != nullptr ? *own : nullptr);
  if (gathered == nullptr || gathered->values.empty()) return;
  guarded(context, [&](const Function& function) {
    giveResult(context, function.finish(gathered->values, gathered->percent), false);
  });
}

Value nearestRank(std::vector<double>& values, double percent) {
  const double rank = std::ceil((percent * static_cast<double>(values.size()) / 100) - 1e-9);
  const auto place = values.begin() + std::max<ptrdiff_t>(static_cast<ptrdiff_t>(rank), 1) - 1;
  std::ranges::nth_element(values, place);
  return *place;
}

void add(const char* name, int arity, Function function) {
  const auto call = [](sqlite3_context* context, int count, sqlite3_value** values) {
    guarded(context, [&](const Function& own) { own.call(context, {values, static_cast<size_t>(count)}); });
  };
  const bool aggregates = function.finish != nullptr;
  sqlite3* handle = function.connection.handle;
  if (sqlite3_create_function_v2(handle, name, arity, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                                 new Function(std::move(function)), aggregates ? nullptr : +call,
                                 aggregates ? +call : nullptr, aggregates ? finishGathering : nullptr,
                                 [](void* own) { delete static_cast<Function*>(own); }) != SQLITE_OK)
    throw std::bad_alloc();
}

}  // namespace

void addFunctions(Connection& connection, const Profile& profile) {
  add("arg", 2, {connection, [&profile](sqlite3_context* context, Arguments arguments) {
                   giveArgument(profile, context, arguments);
                 }});
  for (const std::string_view name : kLaunchSizes) {
    add(std::string(name).c_str(), 1, {connection, [&profile, name](sqlite3_context* context, Arguments arguments) {
                                         const auto column = argumentColumn(profile, std::string(name));
                                         if (!column->fault.ok()) return fail(context, column->fault);
                                         if (const auto slice = sliceNamedBy(valueOf(arguments[0]), profile))
                                           giveResult(context, column->values[*slice], false);
                                       }});
  }
  add("matches", 2, {connection, [&profile](sqlite3_context* context, Arguments arguments) {
                       giveMatch(profile, context, arguments);
                     }});
  add("short_name", 1, {connection, [&profile](sqlite3_context* context, Arguments arguments) {
                          if (const Value name = valueOf(arguments[0]); !isNull(name))
                            giveResult(context, std::string_view(profile.shortNameOf(spellingOf(name))), false);
                        }});
  add("regexp", 2, {connection, giveRegexp});
  add("percentile", 2, {connection, gather, nearestRank});
  add("median", 1, {connection, gather, [](std::vector<double>& values, double /*percent*/) {
                      return Value(medianOf(std::move(values)));
                    }});
}

}  // namespace opscope::sql
