#include "model/text/names.h"

#include <re2/re2.h>
#include <utf8.h>

#include <algorithm>
#include <array>

#include "model/text/mangling.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr std::string_view kAnonymous = "(anonymous namespace)::";
constexpr std::string_view kUnnamed = "<unnamed>::";  // The same, as Nsight spells it.

// ROCm's tools list a kernel by the symbol of its descriptor.
std::string_view withoutDescriptorSuffix(std::string_view name) {
  for (const std::string_view suffix : {" [clone .kd]", ".kd"}) {
    if (name.size() > suffix.size() && name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return name;
}

constexpr bool inIdentifier(char c) { return isLetter(c) || isDigit(c) || c == '_'; }

// Python frames, copies and annotations have brackets too, but not straight after an identifier that starts the name.
bool isCppSignature(std::string_view name) {
  if (name.starts_with("void ") || contains(name, kAnonymous) || contains(name, kUnnamed)) return true;
  const std::string_view head = name.substr(0, name.find_first_of("<("));
  if (head.empty() || head == name || !std::ranges::all_of(head, [](char c) { return inIdentifier(c) || c == ':'; }))
    return false;
  const std::string_view rest = name.substr(head.size());
  const bool isCutShort = std::ranges::count(rest, rest[0]) > std::ranges::count(rest, rest[0] == '<' ? '>' : ')');
  if (!name.ends_with(')') && !name.ends_with('>') && !isCutShort) return false;
  // `jit_step(41)` and `PjitFunction(step)` are told apart by what is in their brackets.
  return contains(head, "::") || containsIgnoringCase(head, "kernel") ||
         rest.find_first_of("<*,") != std::string_view::npos;
}

struct Signature {
  std::string qualified;  // Without return type, template arguments and parameters.
  std::string rest;       // From the function's own template arguments, or else its parameters, on.
};

std::optional<Signature> signatureOf(std::string_view name) {
  name = withoutDescriptorSuffix(name);
  if (!isMangled(name) && !isCppSignature(name)) return std::nullopt;
  std::string whole = demangled(name);
  if (contains(whole, kUnnamed)) RE2::GlobalReplace(&whole, std::string(kUnnamed), std::string(kAnonymous));
  const std::string_view text = whole;
  Signature signature;
  size_t end = 0;
  int depth = 0;
  for (size_t at = 0; at < text.size() && (depth > 0 || text[at] != '(' || text.substr(at).starts_with(kAnonymous));
       ++at) {
    const char c = text[at];
    if (depth == 0 && at > 0 && text[at - 1] == ' ' && c != ' ' && c != '<')
      signature.qualified.clear();  // That was the return type.
    if (depth == 0 && c == '(') {
      at += kAnonymous.size() - 1;
    } else if (c == '<' || c == '(') {
      ++depth;
    } else if (c == '>' || c == ')') {
      depth = std::max(0, depth - 1);
    } else if (depth == 0 && c != ' ') {
      signature.qualified += c;
      end = at + 1;
    }
  }
  signature.rest = text.substr(end);
  return signature.qualified.empty() ? std::nullopt : std::optional(signature);
}

// The identifiers and numbers in it that are neither namespaces nor the types of literals, as in "(Mode)1".
std::vector<std::string> wordsIn(std::string_view text) {
  std::vector<std::string> words;
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    for (end = at; end < text.size() && inIdentifier(text[end]);) ++end;
    const std::string_view after = text.substr(end);
    const bool isCast = after.size() > 1 && after[0] == ')' && isDigit(after[1]);
    if (end > at && !after.starts_with("::") && !isCast) words.emplace_back(text.substr(at, end - at));
  }
  return words;
}

std::vector<std::string> templateWordsOf(const Signature& signature) {
  const std::string_view rest = signature.rest;
  if (!rest.starts_with('<')) return {};
  size_t end = 1;
  for (int depth = 1; end < rest.size() && depth > 0; ++end)
    depth += (rest[end] == '<' ? 1 : 0) - (rest[end] == '>' ? 1 : 0);
  return wordsIn(rest.substr(0, end));
}

bool isOfTheLanguage(const std::string& word) {
  constexpr std::string_view kPlain =
      " void bool char int long short unsigned float double true false const lambda operator anonymous namespace Array "
      "array TensorIteratorBase instance unnamed ";
  return contains(kPlain, " " + word + " ");
}

// Launchers and wrappers that many kernels share; the first name among their template arguments is the kernel.
bool isLauncher(std::string_view name) {
  constexpr std::array<std::string_view, 5> kLaunchers = {"Kernel", "Kernel2", "device_kernel", "kernel", "kentry"};
  return std::ranges::find(kLaunchers, name) != kLaunchers.end() || name.starts_with("enable_sm");
}

std::string shortSignature(const Signature& signature) {
  const std::string_view own = afterLast(signature.qualified, "::");
  if (!isLauncher(own)) return std::string(own.empty() ? signature.qualified : own);
  for (std::string& word : templateWordsOf(signature)) {
    if (isDigit(word[0]) || isLauncher(word) || word.starts_with("gfx")) continue;
    if (isOfTheLanguage(word) || word.starts_with("__")) break;
    return std::move(word);
  }
  const std::string_view space = afterLast(beforeLast(signature.qualified, "::"), "::");
  return std::string(space).append(space.empty() ? "" : "::").append(own);
}

}  // namespace

bool isDescriptive(const std::string& word) { return !isDigit(word[0]) && !isOfTheLanguage(word); }

std::vector<std::string> wordsOfName(std::string_view name) {
  std::vector<std::string> words;
  if (const std::optional<Signature> signature = signatureOf(name)) {
    words = wordsIn(signature->rest);
    for (const std::string_view space : split(signature->qualified, ':')) words.emplace_back(space);
    return words;
  }
  std::string spaced(name);
  std::ranges::replace(spaced, '_', ' ');
  return wordsIn(spaced);
}

std::string templateHint(std::string_view name) {
  const std::optional<Signature> signature = signatureOf(name);
  if (!signature) return {};
  const std::string shown = shortSignature(*signature);
  constexpr size_t kLongestHint = 240;
  std::string hint = " ";
  for (const std::string& word : templateWordsOf(*signature)) {
    if (hint.size() < kLongestHint && !isOfTheLanguage(word) && word != shown && !contains(hint, " " + word + " "))
      hint += word + " ";
  }
  return std::string(trimmed(hint));
}

std::string qualifiedName(std::string_view name) {
  const std::optional<Signature> signature = signatureOf(name);
  return signature ? signature->qualified : std::string(withoutDescriptorSuffix(name));
}

std::string shortName(std::string_view name) {
  if (const std::optional<Signature> signature = signatureOf(name)) return shortSignature(*signature);
  name = withoutDescriptorSuffix(name);
  if (const size_t file = name.find(".py("); file != std::string_view::npos) {
    return std::string(name.substr(name.find_last_of("/\\", file) + 1));
  }
  // Tensile's names list a hundred settings, of which the layout, the types and the tile say the most.
  static const RE2 kTensile(R"(((?:Custom_)?Cijk_A[a-z]+_B[a-z]+_[A-Z0-9]+)_.*?_(MT\d+x\d+x\d+)_.{40,})");
  if (std::string layout, tile; contains(name, "Cijk_") && RE2::FullMatch(name, kTensile, &layout, &tile))
    return layout + "…" + tile;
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

std::string plainSymbolOf(std::string_view name) { return demangled(withoutDescriptorSuffix(name)); }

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

namespace {

// These make what follows them run in another direction.
bool turnsText(char32_t code) { return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069); }

}  // namespace

std::string printable(std::string_view text) {
  const std::string valid = validUtf8(text);
  std::string result;
  result.reserve(valid.size());
  for (auto next = valid.begin(); next != valid.end();) {
    const auto start = next;
    const auto code = utf8::unchecked::next(next);
    if (isSpace(*start)) {
      result += ' ';
    } else if (code < 0x20 || (code >= 0x7F && code < 0xA0) || turnsText(code)) {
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
