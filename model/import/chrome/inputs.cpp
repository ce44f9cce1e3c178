#include "model/import/chrome/inputs.h"

#include <algorithm>
#include <cmath>

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/import/chrome/json_tokens.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

using pytorch::Numbers;

std::vector<std::string> entriesOf(std::string_view list) {
  std::string compact;
  repairValue(list, 0, compact);
  std::vector<std::string> entries;
  for (const JsonMember& member : membersOf(compact)) entries.push_back(textOf(member.value));
  return entries;
}

Numbers numbersIn(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  Numbers numbers;
  for (std::string_view item : split(text, ',')) {
    item = unquoted(trimmed(item));
    const auto number = item == "True" || item == "False" ? (item == "True" ? 1 : 0) : parseNumber<double>(item);
    if (!number || !std::isfinite(*number) || *number < 0) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<Numbers> listsIn(std::string_view json) {
  std::vector<Numbers> lists;
  for (const std::string& entry : entriesOf(json)) lists.push_back(numbersIn(entry));
  return lists;
}

std::string asList(std::string_view text, char open, char close) {
  if (text.empty() || text.starts_with('[')) return std::string(text);
  const std::string inputs = unescaped(text);
  std::string list;
  for (size_t at = 0; at <= inputs.size();) {
    const size_t end = std::min(inputs.find(';', at), inputs.size());
    list.append({at == 0 ? '[' : ',', open}).append(trimmed(std::string_view(inputs).substr(at, end - at))) += close;
    at = end + 1;
  }
  return list + ']';
}

}  // namespace

std::string dimensionsAsList(std::string_view dimensions) { return asList(dimensions, '[', ']'); }

std::string typesAsList(std::string_view types) { return asList(types, '"', '"'); }

pytorch::Inputs inputsFrom(std::string_view dimensions, std::string_view types, std::string_view values) {
  return {listsIn(dimensionsAsList(dimensions)), entriesOf(typesAsList(types)), listsIn(values)};
}

}  // namespace opscope::chrome
