#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/analysis/query/scope.h"
#include "model/sql/relation.h"

namespace opscope::sql {

struct Entry {
  const char* title;
  const char* text;
};

// Questions, and the queries that answer them.
std::span<const Entry> examples();
// Ours, beside SQLite's own: how each is called, and what it gives.
std::span<const Entry> functionDocs();

// Each table's columns and their meanings, and the functions.
std::string guideText(std::span<const Relation> relations);

// The names and keywords that a query is made of, in order.
std::vector<std::string> wordsOf(std::span<const Relation> relations);

// Lists the calls of some sections in a scope, with those arguments.
std::string queryForCalls(const Profile& profile, const Scope& scope, EnumSet<Section> sections,
                          std::span<const std::string> arguments);

}  // namespace opscope::sql
