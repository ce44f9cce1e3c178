#pragma once

#include "model/profile/profile.h"
#include "model/sql/connection.h"

namespace opscope::sql {

// Those of functionDocs(). The profile must outlive the connection.
void addFunctions(Connection& connection, const Profile& profile);

}  // namespace opscope::sql
