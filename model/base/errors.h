#pragma once

#include <absl/status/status.h>

#include <string>
#include <string_view>

namespace opscope {

// An error that says what went wrong and where (`cause`), and what the user can try (`advice`).
absl::Status errorWithAdvice(std::string_view cause, std::string_view advice);

// Empty if the status carries none.
std::string adviceOf(const absl::Status& status);

// The operating system's words for an errno value.
std::string systemErrorText(int number);

}  // namespace opscope
