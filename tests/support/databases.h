#pragma once

#include <string>

namespace opscope::test {

// The bytes of the SQLite file that these statements make.
std::string databaseOf(const std::string& sql);

}  // namespace opscope::test
