#include "model/producers/xla/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text/strings.h"

namespace opscope::xla {
namespace {

constexpr std::string_view kElementwiseOpcodes =
    " abs acos acosh add and asin asinh atan2 atanh bitcast-convert cbrt ceil clamp compare complex convert cosh cosine"
    " count-leading-zeros divide erf exponential exponential-minus-one floor imag is-finite log log-plus-one logistic"
    " maximum minimum multiply negate not or popcnt power real reduce-precision remainder round-nearest-afz"
    " round-nearest-even rsqrt select shift-left shift-right-arithmetic shift-right-logical sign sine sinh sqrt"
    " stochastic-convert subtract tan tanh xor ";

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool isIdentifier(std::string_view text) {
  return !text.empty() && !isDigit(text[0]) &&
         std::ranges::all_of(text, [](char c) { return isLetter(c) || isDigit(c) || c == '_'; });
}

// "dense/MatMul_1" is a MatMul, and "jit(f)/slice[axis=1]" a slice.
std::string_view typeFromName(std::string_view name) {
  const std::string_view last = afterLast(name.substr(0, name.find('[')), "/");
  return parseNumber<int>(afterLast(last, "_")) ? beforeLast(last, "_") : last;
}

}  // namespace

std::string categoryOfOpcode(const std::string& opcode) {
  if (opcode == "transpose" || opcode == "copy" || opcode == "reshape" || opcode == "dynamic-reshape") {
    return "data formatting";
  }
  return contains(kElementwiseOpcodes, " " + opcode + " ") ? "non-fusion elementwise" : opcode;
}

bool isFusion(std::string_view category) { return category.ends_with(" fusion"); }

bool isAsyncEnd(std::string_view categoryOrOpcode) { return categoryOrOpcode.ends_with("-done"); }

bool isAsyncHalf(std::string_view categoryOrOpcode) {
  const std::string_view last = afterLast(categoryOrOpcode, "-");
  const bool hasSuffix = last != categoryOrOpcode && isOneOf(last, {"start", "done"});
  return hasSuffix || isOneOf(categoryOrOpcode, {"async-update", "send", "recv", "host send", "host recv"});
}

bool isRematerialisation(std::string_view hloText, std::string_view frameworkOp) {
  return contains(hloText.substr(0, hloText.find('=')), ".remat") || contains(frameworkOp, "/rematted_computation/");
}

bool mayHaveInnerOps(std::string_view category) {
  return isOneOf(category, {"call", "conditional", "while", "megacore fusion"});
}

bool isAsyncWrapper(std::string_view opcode) { return isOneOf(opcode, {"async-start", "async-update", "async-done"}); }

bool isCommandBuffer(std::string_view name, std::string_view opcode) {
  return name.starts_with("command_buffer") || opcode == "call";
}

bool isOffDuty(std::string_view category) {
  return isOneOf(
      category, {"infeed", "outfeed", "host send", "host send-done", "host recv", "host recv-done", "megacore fusion"});
}

bool isInfeedOrOutfeed(std::string_view category) {
  return contains(category, "infeed") || contains(category, "outfeed");
}

bool isHostOrSparseCoreInfeed(std::string_view category) {
  return isOneOf(category, {"infeed", "sparsecorev0 infeed"});
}

bool isCollective(std::string_view category) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"all-reduce", "all-gather", "all-to-all", "reduce-scatter", "collective-",
                                              "ragged-all-to-all"},
      [&](std::string_view collective) { return category.starts_with(collective); });
}

EnumSet<Trait> traitsOf(std::string_view category, std::string_view hloText, std::string_view frameworkOp) {
  EnumSet<Trait> traits;
  traits.insertIf(isFusion(category), Trait::Fusion);
  traits.insertIf(isRematerialisation(hloText, frameworkOp), Trait::Rematerialised);
  traits.insertIf(isOffDuty(category), Trait::OffDuty);
  traits.insertIf(isInfeedOrOutfeed(category), Trait::InfeedOrOutfeed);
  traits.insertIf(isHostOrSparseCoreInfeed(category), Trait::Input);
  traits.insertIf(isHostOrSparseCoreInfeed(category), Trait::InputWait);
  traits.insertIf(isCollective(category), Trait::Collective);
  traits.insertIf(mayHaveInnerOps(category), Trait::HasInnerOps);
  return traits;
}

bool isProfilerOverhead(std::string_view name) {
  return isOneOf(name, {"COMPILER", "BUFFER_FLUSH", "INSTRUMENTATION", "RESOURCE", "ACTIVITY_BUFFER_REQUEST",
                        "COMMAND_BUFFER_FULL", "RUNTIME_TRIGGERED_MODULE_LOADING", "LAZY_FUNCTION_LOADING",
                        "UVM_ACTIVITY_INIT", "<UNKNOWN>"});
}

std::optional<FrameworkOp> parseFrameworkOp(std::string_view text) {
  if (text.starts_with("Iterator::")) return FrameworkOp{std::string(text), "Dataset"};
  const std::string_view name = beforeLast(text, ":");
  const std::string_view type = afterLast(text, ":");
  // A second colon makes it a C++ scope, and a '$' a Python frame. "XlaModule:" is AMD's way to say "none".
  if (name.empty() || name.starts_with('$') || text == "XlaModule:") return std::nullopt;
  if (type.empty()) return FrameworkOp{std::string(name), std::string(typeFromName(name))};
  if (contains(name.substr(0, name.find('[')), ":") || !isIdentifier(type)) return std::nullopt;
  return FrameworkOp{std::string(name), std::string(type)};
}

std::string frameworkOpFullName(std::string_view type, std::string_view name) {
  if (type.empty() && name.empty()) return {};
  return fmt::format("{}:{}", name, type.empty() && isOneOf(name, {"XLA_Args", "XLA_Retvals"}) ? name : type);
}

Pass passOf(std::string_view path, std::string_view type) {
  if (type == "Dataset" || type.starts_with("IteratorGetNext")) return Pass::Input;
  if (contains(path, "transpose(") || contains(path, "gradient_tape/") || contains(path, "gradients/"))
    return Pass::Backward;
  if (contains(path, "jvp(")) return Pass::Forward;
  if (type.starts_with("ResourceApply") || type.starts_with("Apply")) return Pass::Optimizer;
  // TensorFlow, whose types start with a capital, leaves its forward ops unmarked.
  const std::string scope = lowered(path.substr(0, path.find('/')));
  if (type.empty() || !isUpper(type[0])) return Pass::None;
  return scope.starts_with("adam") || scope.starts_with("sgd") || scope.starts_with("rmsprop") ? Pass::Optimizer
                                                                                               : Pass::Forward;
}

std::string programLabel(std::string_view module, uint64_t id) { return fmt::format("{}({})", module, id); }

}  // namespace opscope::xla
