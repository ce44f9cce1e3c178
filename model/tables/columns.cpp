#include "model/tables/columns.h"

#include "model/text/numbers.h"

namespace opscope {

std::optional<std::string> shownText(const Cell& cell, Unit unit) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "yes" : "no";
  if (const auto* code = std::get_if<uint64_t>(&cell)) return formatCode(*code, unit);
  if (const auto* count = std::get_if<int64_t>(&cell); count != nullptr && unit == Unit::Count)
    return formatCount(*count);
  if (const auto* ordinal = std::get_if<int64_t>(&cell); ordinal != nullptr && unit == Unit::None)
    return std::to_string(*ordinal);
  const std::optional<double> number = numberIn(cell);
  return number ? std::optional(formatValue(*number, unit)) : std::nullopt;
}

std::vector<std::string_view> nameLastIn(Output output) {
  if (output != Output::Text) return {};
  return {kOtherColumns, "name"};
}

}  // namespace opscope
