#include "model/base/errors.h"

#include <absl/strings/cord.h>

#include <system_error>

namespace opscope {
namespace {

constexpr const char* kAdvicePayload = "opscope/advice";

}  // namespace

absl::Status errorWithAdvice(std::string_view cause, std::string_view advice) {
  absl::Status status = absl::InvalidArgumentError(std::string(cause));
  status.SetPayload(kAdvicePayload, absl::Cord(absl::string_view(advice.data(), advice.size())));
  return status;
}

std::string adviceOf(const absl::Status& status) {
  const auto advice = status.GetPayload(kAdvicePayload);
  return advice ? std::string(*advice) : std::string();
}

std::string systemErrorText(int number) { return std::generic_category().message(number); }

}  // namespace opscope
