#include "model/producers/litert.h"

#include "model/producers/classes.h"
#include "model/text/strings.h"

namespace opscope::litert {
namespace {

constexpr std::string_view kInsideDelegate = "DelegateOpInvoke";

}  // namespace

// A name lists output tensors, whose words are the user's. Only a delegate's own op is named after what it does.
void describeNode(Op& op) {
  op.type = op.category;
  if (!standsForDelegate(op)) op.opClass = classifyName(op.type == kInsideDelegate ? op.name : op.type);
}

bool runsSubgraphs(const Op& node) { return node.type == "WHILE" || node.type == "IF" || node.type == "CALL_ONCE"; }

bool standsForDelegate(const Op& node) {
  return contains(node.type, "Delegate") && node.type != kInsideDelegate && !node.type.starts_with("Delegate/") &&
         node.type != "ModifyGraphWithDelegate";
}

bool isNumberedByDelegate(const Op& node) {
  return node.type != kInsideDelegate && (node.name.starts_with("Delegate/") || node.name.starts_with("[Delegate]:"));
}

}  // namespace opscope::litert
