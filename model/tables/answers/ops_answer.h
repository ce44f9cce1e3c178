#pragma once

#include <functional>

#include "model/analysis/ops/op_statistics.h"
#include "model/digest/capture.h"
#include "model/tables/op_columns.h"

// What `ops` prints. `top` cuts each profile's rows short; in text, each section's.
namespace opscope {

using OpRowsOf = std::function<std::vector<OpRow>(const Profile&)>;

std::string opsJson(std::span<const Capture> profiles, const OpRowsOf& rowsOf, const OpListing& listing,
                    std::optional<size_t> top);
std::string opsCsv(std::span<const Capture> profiles, const OpRowsOf& rowsOf, const OpListing& listing,
                   std::optional<size_t> top);
// A table for each section in `rows`.
std::string opsText(const Profile& profile, const std::vector<OpRow>& rows, OpListing listing,
                    std::optional<size_t> top);

// "  and 3 more", where `top` cuts a list of `size` short.
std::string remainderText(size_t size, size_t top);

}  // namespace opscope
