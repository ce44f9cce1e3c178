#include "model/producers/classes.h"

#include <re2/set.h>

#include <algorithm>
#include <string>
#include <vector>

#include "model/producers/class_words.h"
#include "model/producers/collectives.h"
#include "model/text/mangling.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// "Conv2DBackpropInput" becomes "_conv_2_d_backprop_input_".
std::string words(std::string_view name) {
  std::string result = "_";
  for (size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    const char before = at > 0 ? name[at - 1] : ' ';
    const bool endsAcronym = isUpper(before) && at + 1 < name.size() && isLower(name[at + 1]);
    const bool inWord = isLetter(c) || isDigit(c);
    const bool startsWord = isDigit(c) != isDigit(before) || (isUpper(c) && (isLower(before) || endsAcronym));
    if ((!inWord || startsWord) && result.back() != '_') result += '_';
    if (inWord) result += toLower(c);
  }
  if (result.back() != '_') result += '_';
  // Libraries of all sorts of kernels, whose names would make them all matrix products, attention or copies.
  for (const std::string_view misleading : {"_fbgemm", "_flash_infer", "_ck_tile"}) {
    for (size_t at = 0; (at = result.find(misleading, at)) != std::string::npos;) result.erase(at, misleading.size());
  }
  return result;
}

std::string expressionFor(const ClassWords& rule) {
  std::string expression;
  for (const std::string_view pattern : split(rule.patterns, ' ')) {
    expression += expression.empty() ? "" : "|";
    expression += pattern.starts_with('^') ? "^_" : "_";
    for (const char c : pattern) {
      if (c == '*') {
        expression += "[a-z]*";
      } else if (c != '^' && c != '$') {
        expression += c;
      }
    }
    expression += pattern.ends_with('$') ? "_$" : "_";
  }
  return expression;
}

OpClass firstMatch(std::string_view name) {
  static const RE2::Set kExpressions = [] {
    RE2::Set set(RE2::Options(), RE2::UNANCHORED);
    for (const ClassWords& rule : kClassWords) set.Add(expressionFor(rule), nullptr);
    set.Compile();
    return set;
  }();
  const std::string text = words(name);
  std::vector<int> matches;
  kExpressions.Match(text, &matches);
  const auto classOf = [](int row) { return kClassWords[static_cast<size_t>(row)].opClass; };
  // Inductor names a kernel after the ops around it, but never puts a collective into one.
  if ((text.starts_with("_triton_") && contains(text, "_fused_")) || text.starts_with("_cpp_fused_"))
    std::erase_if(matches, [&](int row) { return classOf(row) == OpClass::Comm; });
  return matches.empty() ? OpClass::Other : classOf(std::ranges::min(matches));
}

OpClass classifySignature(std::string_view name, const std::string& qualified) {
  // A namespace says more than the function's name only where it is that of a library of collectives.
  const OpClass inNamespace = firstMatch(qualified);
  if (inNamespace == OpClass::Comm) return inNamespace;
  const OpClass own = firstMatch(afterLast(qualified, "::"));
  if (own != OpClass::Other) return own;
  if (inNamespace != OpClass::Other) return inNamespace;
  // Template arguments count only when the rest says nothing, and first the kernel that a launcher has among them.
  const OpClass launched = firstMatch(shortName(name));
  return launched != OpClass::Other ? launched : firstMatch(demangled(name));
}

// As in Holistic Trace Analysis, so that the figures can be compared, a GPU's kernel that only copies is compute.
Activity activityOfWork(const Op& op) {
  return op.leaf && op.opClass == OpClass::Copy ? Activity::Compute : activityOf(op.opClass);
}

}  // namespace

OpClass classifyName(std::string_view name) {
  const bool isPythonFrame = contains(name, ".py(") || contains(name, ".py:");
  if (name.empty() || isPythonFrame) return OpClass::Other;
  // Ascend names a kernel after the call that it serves, and last after what it does itself: aclnnMm_CastAiCore_Cast.
  if (name.starts_with("aclnn")) {
    if (const OpClass own = firstMatch(afterLast(name, "_")); own != OpClass::Other) return own;
  }
  const std::string qualified = qualifiedName(name);
  return qualified == name ? firstMatch(name) : classifySignature(name, qualified);
}

OpClass classifyFirstKnown(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const OpClass opClass = classifyName(name); opClass != OpClass::Other) return opClass;
  }
  return OpClass::Other;
}

OpClass classifyFusionName(std::string_view name) {
  const OpClass whole = classifyName(name);
  if (whole != OpClass::Copy) return whole;
  const auto computes = [](std::string_view part) {
    return !part.starts_with("fusion") && classifyName(part) == OpClass::Elementwise;
  };
  return std::ranges::any_of(split(name, '_'), computes) ? OpClass::Elementwise : whole;
}

Activity activityOf(OpClass opClass) {
  if (opClass == OpClass::Comm) return Activity::Comm;
  return opClass == OpClass::Copy ? Activity::Copy : Activity::Compute;
}

void followClass(Op& op) {
  if (op.activity == Activity::None || op.activity == Activity::Control) return;
  if (op.opClass == OpClass::Comm) {
    op.activity = Activity::Comm;
    if (!op.traits.contains(Trait::Collective)) markCollective(op);
    return;
  }
  op.traits.erase(Trait::Collective);
  if (op.activity == Activity::Comm) op.activity = activityOfWork(op);
}

void setClass(Op& op, OpClass opClass) {
  if (op.opClass == opClass) return;
  op.opClass = opClass;
  if (op.side == Side::Device) {
    if (op.activity == Activity::Compute || op.activity == Activity::Copy) op.activity = activityOfWork(op);
    return followClass(op);
  }
  op.traits.erase(Trait::Collective);
  if (opClass == OpClass::Comm && (op.kind == OpKind::Operator || op.kind == OpKind::Annotation)) markCollective(op);
}

}  // namespace opscope
