#pragma once

#include <QPushButton>
#include <functional>
#include <string>
#include <vector>

namespace opscope {

// Runs a command that makes a file readable, and then calls `done` with what went wrong, if anything did. Null if there
// is no command, or its program is not on the PATH.
QPushButton* remedyButton(const std::vector<std::string>& command,
                          const std::function<void(const QString& fault)>& done);

}  // namespace opscope
