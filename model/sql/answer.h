#pragma once

#include <functional>

#include "model/sql/database.h"

namespace opscope::sql {

enum class Form : uint8_t { Text, Csv, Json };

// What `sql` prints, piece by piece. Text is for people, and stops after a thousand rows.
absl::Status writeAnswer(const Database& database, const std::string& query, Form form,
                         const std::function<void(std::string_view)>& write);

Table tableOf(std::shared_ptr<const Result> result);

// Those that the column names, in order and once each.
std::vector<SliceId> slicesIn(const ValueColumn& column, const Profile& profile);

// For people: a time or a size in its unit, if the column's name ends in "_ns" or "bytes".
std::string shownText(const ResultColumn& column, const Value& value);

}  // namespace opscope::sql
