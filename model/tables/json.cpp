#include "model/tables/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "model/text/strings.h"

namespace opscope {
namespace {

struct JsonValue {
  bool rounded;

  Json operator()(Absent /*none*/) const { return nullptr; }
  Json operator()(Unknown /*none*/) const { return nullptr; }
  Json operator()(const std::string& text) const { return jsonText(text); }
  Json operator()(int64_t number) const { return number; }
  Json operator()(uint64_t number) const { return number; }
  Json operator()(double number) const { return rounded ? jsonNs(number) : jsonNumber(number); }
  Json operator()(bool flag) const { return flag; }
};

}  // namespace

Json jsonText(std::string_view text) { return validUtf8(text); }

Json jsonTexts(std::span<const std::string> texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.push_back(jsonText(text));
  return list;
}

Json jsonNumber(std::optional<double> number) {
  constexpr double kBeyondIntegers = 0x1p63;
  if (!number || !std::isfinite(*number)) return nullptr;
  if (*number == std::trunc(*number) && std::abs(*number) < kBeyondIntegers) return static_cast<int64_t>(*number);
  return *number;
}

Json jsonNs(std::optional<double> ns) { return jsonNumber(ns ? std::optional(roundedToThousandths(*ns)) : ns); }

Json jsonObject(size_t mostKeys) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(mostKeys);
  return object;
}

void append(Json& object, std::string_view key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(validUtf8(key), std::move(value));
}

Json jsonRow(std::span<const ColumnSpec> columns, std::span<const Cell> cells) {
  const auto applies = [](const Cell& cell) { return !std::holds_alternative<Absent>(cell); };
  Json row = jsonObject(static_cast<size_t>(std::ranges::count_if(cells, applies)));
  for (size_t index = 0; index < cells.size(); ++index) {
    const ColumnSpec& column = columns[index];
    if (applies(cells[index])) append(row, column.id, std::visit(JsonValue{column.rounded}, cells[index]));
  }
  return row;
}

Json jsonRows(const Table& table) {
  Json rows = Json::array();
  table.forEachRow([&](std::span<const Cell> cells) { rows.push_back(jsonRow(table.columns, cells)); });
  return rows;
}

std::string indentedText(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace); }

}  // namespace opscope
