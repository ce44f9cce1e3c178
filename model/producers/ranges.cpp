#include "model/producers/ranges.h"

#include <algorithm>

#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr std::string_view kSequence = ", seq = ";
constexpr std::string_view kSizes = ", sizes = ";

std::string_view valueOf(std::string_view arguments, std::string_view key) {
  const size_t at = arguments.find(key);
  return at == std::string_view::npos ? std::string_view() : arguments.substr(at + key.size());
}

bool hasNamespace(std::string_view name) {
  const auto past = std::ranges::find_if_not(name, [](char c) { return isLower(c) || isDigit(c) || c == '_'; });
  return past != name.begin() && std::string_view(past, name.end()).starts_with("::");
}

bool isNamedAsNode(std::string_view name) {
  while (!name.empty() && isDigit(name.back())) name.remove_suffix(1);
  return name.ends_with("Backward") || name.starts_with("autograd::engine::") || name.starts_with("torch::autograd::");
}

}  // namespace

RangeText parseRange(std::string_view text, bool inDefaultDomain) {
  RangeText range{text.substr(0, std::min({text.find(kSequence), text.find(", op_id = "), text.find(kSizes)}))};
  const std::string_view arguments = text.substr(range.name.size());
  const std::string_view sequence = valueOf(arguments, kSequence);
  const std::string_view sizes = valueOf(arguments, kSizes);
  range.sizes = sizes.substr(0, sizes.find(", input_op_ids"));
  if (!inDefaultDomain) return range;
  range.sequence = parseNumber<uint64_t>(sequence.substr(0, sequence.find(',')));
  range.isOperator = !sequence.empty() || hasNamespace(range.name) || range.name == "record_param_comms";
  range.isBackwardNode = range.sequence && isNamedAsNode(range.name);
  return range;
}

}  // namespace opscope
