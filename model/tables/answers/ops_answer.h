#pragma once

#include <functional>
#include <span>

#include "model/digest/capture.h"
#include "model/tables/op_cells.h"
#include "model/text/json_writer.h"

// What `summary` and `ops` print alike.
namespace opscope::cli {

template <typename Item>
std::span<const Item> topOf(const std::vector<Item>& items, std::optional<size_t> top) {
  return std::span(items).first(std::min(items.size(), top.value_or(items.size())));
}

// "  and 3 more", where `top` cuts a list of `size` short.
std::string remainderText(size_t size, size_t top);

// The document around each profile's own keys.
std::string profilesJson(std::span<const Capture> profiles,
                         const std::function<void(JsonWriter&, const Capture&)>& writeKeys);

// The keys of a row, into an object that is open.
void writeOpKeys(JsonWriter& json, const Profile& profile, const OpRow& row, GroupBy by);

// A table for each section in `rows`, cut to `top` rows.
std::string opTablesText(const Profile& profile, const std::vector<OpRow>& rows, GroupBy by, std::optional<size_t> top);

}  // namespace opscope::cli
