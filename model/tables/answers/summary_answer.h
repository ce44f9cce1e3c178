#pragma once

#include "model/analysis/summary/summary.h"
#include "model/tables/answers/ops_answer.h"

namespace opscope::cli {

// The profile's own keys, into an object that is open.
void writeSummary(JsonWriter& json, const Profile& profile, const Summary& summary, std::optional<size_t> top);

std::string summaryText(const Profile& profile, const Summary& summary, size_t top);

}  // namespace opscope::cli
