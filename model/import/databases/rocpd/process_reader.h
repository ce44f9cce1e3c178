#pragma once

#include "model/import/assembly/assembly.h"
#include "model/import/databases/row_arguments.h"

// What rocprofv3 writes. Each process has tables of its own, and a merged file has those of several.
namespace opscope::rocpd {

bool isIn(const Database& database);
absl::Status read(Database& database, RowArguments& arguments, Assembly& assembly);

}  // namespace opscope::rocpd
