#include "model/text/names.h"

#include <cxxabi.h>
#include <re2/re2.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr std::string_view kAnonymous = "(anonymous namespace)::";

// Python frames, copies and annotations have brackets too, but not straight after an identifier that starts the name.
bool isCppSignature(std::string_view name) {
  if (name.starts_with("void ") || contains(name, kAnonymous)) return true;
  if (!name.ends_with(')') && !name.ends_with('>')) return false;
  const std::string_view head = name.substr(0, name.find_first_of("<("));
  const auto inIdentifier = [](char c) { return isLetter(c) || isDigit(c) || c == '_' || c == ':'; };
  if (head.empty() || !std::ranges::all_of(head, inIdentifier)) return false;
  // `jit_step(41)` and `PjitFunction(step)` are told apart by what is in their brackets.
  const std::string_view rest = name.substr(head.size());
  return contains(head, "::") || containsIgnoringCase(head, "kernel") ||
         rest.find_first_of("<*,") != std::string_view::npos;
}

// Launchers that many kernels share; their first template argument is the kernel.
bool isLauncher(std::string_view qualified) {
  constexpr std::array<std::string_view, 4> kLaunchers = {"Kernel", "Kernel2", "device_kernel", "kernel"};
  return std::ranges::find(kLaunchers, afterLast(qualified, "::")) != kLaunchers.end();
}

// Nothing for a name that the runtime refuses, as it does all of over 1,024 characters.
std::optional<std::string> demangled(std::string_view name) {
  // Each back-reference ends in an underscore, and a few of them can double the result's length.
  constexpr ptrdiff_t kMostBackReferences = 24;
  if (std::ranges::count(name, '_') > kMostBackReferences) return std::nullopt;
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(std::string(name).c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? std::optional<std::string>(text.get()) : std::nullopt;
}

// Kineto leaves just those names mangled that the demangler refuses. Their first capitalised part says the most.
std::string_view partOfMangled(std::string_view name) {
  for (size_t at = 0; (at = name.find_first_of("123456789", at)) != std::string_view::npos;) {
    const size_t start = std::min(name.find_first_not_of("0123456789", at), name.size());
    const std::string_view part = name.substr(start, parseNumber<size_t>(name.substr(at, start - at)).value_or(0));
    if (!isLauncher(part) && (std::ranges::any_of(part, isUpper) || contains(part, "_kernel"))) return part;
    at = start + part.size();
  }
  return name;
}

std::string shortSignature(std::string_view signature) {
  const std::string qualified = qualifiedName(signature);
  const size_t open = signature.find('<');
  if (isLauncher(qualified) && open != std::string_view::npos) {
    const std::string_view argument = signature.substr(open + 1, signature.find_first_of("<,>", open + 1) - open - 1);
    if (!argument.empty()) return std::string(afterLast(argument, "::"));
  }
  return std::string(afterLast(qualified, "::"));
}

}  // namespace

std::string templateHint(std::string_view name) {
  constexpr std::string_view kPlain =
      " void bool char int long short unsigned float double true false const lambda operator anonymous namespace Array "
      "TensorIteratorBase ";
  const size_t open = name.find('<');
  if (!isCppSignature(name) || open == std::string_view::npos) return {};
  const std::string shown = " " + shortName(name) + " ";
  std::string hint = " ";
  int depth = 1;
  for (size_t at = open + 1, end = at; at < name.size() && depth > 0; at = end + 1) {
    end = std::min(name.find_first_of("<>(){},:*&# ", at), name.size());
    const std::string word = " " + std::string(name.substr(at, end - at)) + " ";
    const std::string_view next = name.substr(end, 1);
    if (end > at && next != ":" && !contains(kPlain, word) && word != shown && !contains(hint, word))
      hint += word.substr(1);
    depth += (next == "<" ? 1 : 0) - (next == ">" ? 1 : 0);
  }
  return std::string(trimmed(hint));
}

std::string qualifiedName(std::string_view name) {
  if (!isCppSignature(name)) return std::string(name);
  std::string outside;
  int depth = 0;
  for (size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    if (depth == 0 && name.substr(at).starts_with(kAnonymous)) {
      at += kAnonymous.size() - 1;
    } else if (c == '(' && depth == 0) {
      break;
    } else if (c == '<' || c == '(') {
      ++depth;
    } else if (c == '>' || c == ')') {
      depth = std::max(0, depth - 1);
    } else if (depth == 0) {
      outside += c;
    }
  }
  const std::string_view result = afterLast(trimmed(outside), " ");
  return std::string(result.empty() ? name : result);
}

std::string shortName(std::string_view name) {
  if (name.starts_with("_Z")) {
    const std::optional<std::string> signature = demangled(name);
    return signature ? shortSignature(*signature) : std::string(partOfMangled(name));
  }
  if (isCppSignature(name)) return shortSignature(name);
  if (const size_t file = name.find(".py("); file != std::string_view::npos) {
    return std::string(name.substr(name.find_last_of("/\\", file) + 1));
  }
  // "main$async_dispatch_2_matmul_64x64" starts as all dispatches of its program do.
  constexpr std::string_view kDispatch = "_dispatch_";
  if (const size_t at = name.find(kDispatch); at != std::string_view::npos) {
    const std::string_view rest = name.substr(at + kDispatch.size());
    const size_t digits = rest.find_first_not_of("0123456789");
    if (digits > 0 && digits != std::string_view::npos && digits + 1 < rest.size() && rest[digits] == '_') {
      return std::string(rest.substr(digits + 1)).append(" #").append(rest.substr(0, digits));
    }
  }
  return std::string(name);
}

std::string stableName(std::string_view name) {
  static const RE2 kAddress(R"(0x[[:xdigit:]]{5,})");
  static const RE2 kNumber(R"((?i)((?:step|iter|iteration|epoch)(?:_num)?[ #_:=]*)\d+|(\()\d+\)$)");
  std::string stable(name);
  RE2::GlobalReplace(&stable, kAddress, "0x");
  RE2::GlobalReplace(&stable, kNumber, "\\1\\2");
  return stable;
}

std::string withoutSerialNumber(std::string_view name) {
  static const RE2 kSerial(R"(\.\d+|(_dispatch)_\d+|^(triton_.*)_\d+$)");
  std::string bare(name);
  RE2::GlobalReplace(&bare, kSerial, "\\1\\2");
  return bare;
}

std::optional<int64_t> rankInPath(const std::string& path) {
  static const RE2 kInName(R"((?i)rank[-_ ]?(\d{1,9})[^/]*$)");
  static const RE2 kAsFolder(R"((?i)(?:^|/)rank[-_ ]?(\d{1,9})/[^/]*$)");
  int64_t number = 0;
  const bool found = RE2::PartialMatch(path, kInName, &number) || RE2::PartialMatch(path, kAsFolder, &number);
  return found ? std::optional(number) : std::nullopt;
}

std::string printable(std::string_view text) {
  const std::string valid = validUtf8(text);
  std::string result;
  result.reserve(valid.size());
  for (auto next = valid.begin(); next != valid.end();) {
    const auto start = next;
    const auto code = utf8::unchecked::next(next);
    if (isSpace(*start)) {
      result += ' ';
    } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
      result += kReplacementCharacter;
    } else {
      result.append(start, next);
    }
  }
  return result;
}

std::string truncated(std::string_view text, size_t characters) {
  if (characterCount(text) <= characters) return std::string(text);
  const std::string valid = validUtf8(text);
  auto end = valid.begin();
  if (characters > 1) utf8::unchecked::advance(end, characters - 1);
  return std::string(valid.begin(), end) + "…";
}

size_t characterCount(std::string_view text) {
  const std::string valid = validUtf8(text);
  return static_cast<size_t>(utf8::unchecked::distance(valid.begin(), valid.end()));
}

}  // namespace opscope
