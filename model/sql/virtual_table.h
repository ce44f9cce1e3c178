#pragma once

#include "model/sql/connection.h"
#include "model/sql/relation.h"

namespace opscope::sql {

// Lets queries read the relation, which must outlive the connection.
void addTable(Connection& connection, const Relation& relation);

}  // namespace opscope::sql
