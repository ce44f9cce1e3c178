#include "model/base/limits.h"

#include <fmt/format.h>

#include "model/text/numbers.h"

namespace opscope {

LimitExceeded::LimitExceeded(size_t limit, std::string_view what)
    : runtime_error(
          fmt::format("is past a limit: it has more than {} {}", formatCount(static_cast<int64_t>(limit)), what)) {}

}  // namespace opscope
