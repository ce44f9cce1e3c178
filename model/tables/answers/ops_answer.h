#pragma once

#include <functional>

#include "model/analysis/ops/op_statistics.h"
#include "model/digest/capture.h"
#include "model/tables/op_columns.h"

// What `ops` prints. `top` cuts each profile's rows short; in text, each section's.
namespace opscope {

// Hands over one after another, so that they need not all be in memory.
using EachProfile = std::function<void(const std::function<void(const Capture&)>& visit)>;
using OpRowsOf = std::function<std::vector<OpRow>(const Profile&)>;

std::string opsJson(const EachProfile& eachProfile, const OpRowsOf& rowsOf, const OpListing& listing,
                    std::optional<size_t> top);
std::string opsCsv(const EachProfile& eachProfile, const OpRowsOf& rowsOf, const OpListing& listing,
                   std::optional<size_t> top);
// A table for each section in `rows`.
std::string opsText(const Profile& profile, const std::vector<OpRow>& rows, OpListing listing,
                    std::optional<size_t> top);

// "  and 3 more", where `top` cuts a list of `size` short.
std::string remainderText(size_t size, size_t top);

}  // namespace opscope
