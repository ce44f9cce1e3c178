#pragma once

#include "model/import/assembly/assembly.h"
#include "model/import/databases/row_arguments.h"

// What `nsys export --type sqlite` writes.
namespace opscope::nsys {

bool isIn(const Database& database);
absl::Status read(Database& database, RowArguments& arguments, Assembly& assembly);

}  // namespace opscope::nsys
