#include "model/import/chrome/inputs.h"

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

}  // namespace

pytorch::Inputs inputsFrom(std::string_view dimensions, std::string_view types, std::string_view values) {
  return {listsIn(dimensions), entriesOf(types), listsIn(values)};
}

}  // namespace opscope::chrome
