#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/tables/table.h"

namespace opscope {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8 become U+FFFD.
Json jsonText(std::string_view text);
Json jsonTexts(std::span<const std::string> texts);
// Both give null for what is absent or not finite, and a whole number without a decimal point.
Json jsonNumber(std::optional<double> number);
Json jsonNs(std::optional<double> ns);

// An ordered object copies all its values when it grows, and searches all its keys for a new one. These do neither.
Json jsonObject(size_t mostKeys);
void append(Json& object, std::string_view key, Json value);

Json jsonRow(std::span<const ColumnSpec> columns, std::span<const Cell> cells);
// An object for each row, keyed by the columns' ids.
Json jsonRows(const Table& table);

// Indented, without a line break at its end.
std::string indentedText(const Json& json);

}  // namespace opscope
