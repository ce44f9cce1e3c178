#pragma once

#include "app/cli/invocation.h"
#include "model/sql/database.h"

namespace opscope::cli {

// As text, or as --csv or --json asks.
void printAnswer(Invocation& invocation, const sql::Database& database, const std::string& query);

}  // namespace opscope::cli
