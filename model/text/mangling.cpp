#include "model/text/mangling.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

#include "model/text/strings.h"

namespace opscope {
namespace {

// Nothing for a name that the runtime refuses, as it does all of over 1,024 characters.
std::optional<std::string> demangledByRuntime(std::string_view name) {
  // Each back-reference ends in an underscore, and a few of them can double the result's length.
  constexpr ptrdiff_t kMostBackReferences = 24;
  if (std::ranges::count(name, '_') > kMostBackReferences) return std::nullopt;
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(std::string(name).c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? std::optional<std::string>(text.get()) : std::nullopt;
}

// Reads the identifiers and numbers of the Itanium ABI's mangling, and passes over the rest.
class Skimmer {
 public:
  explicit Skimmer(std::string_view encoding) : rest_(encoding) {}

  std::string read() && {
    if (rest_.starts_with('L')) rest_.remove_prefix(1);  // Internal linkage.
    while (!rest_.empty() && (!open_.empty() || text_.empty() || rest_.starts_with('I'))) readToken();
    return std::move(text_);
  }

 private:
  // What an 'E' closes: N a qualified name, I template arguments, L a literal, and J, X and F what is not shown.
  struct Construct {
    char letter;
    bool hasContent = false;
  };

  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view takeDigits() { return take(rest_.find_first_not_of("0123456789")); }
  bool isIn(char letter) const { return !open_.empty() && open_.back().letter == letter; }

  bool isInLiteral() const { return isIn('L') || (open_.size() > 1 && open_[open_.size() - 2].letter == 'L'); }

  void write(std::string_view word) {
    if (!text_.empty() && text_.back() != '<') text_ += isIn('N') && wroteInName_ ? "::" : ", ";
    text_ += word;
    wroteInName_ = true;
  }

  void readToken() {
    // A literal is a type and then a number, which is no identifier's length.
    const bool isValue = isIn('L') && open_.back().hasContent;
    if (!open_.empty()) open_.back().hasContent = true;
    if (isDigit(rest_[0])) {
      const std::string_view digits = takeDigits();
      const std::string_view word = isValue ? digits : take(parseNumber<size_t>(digits).value_or(0));
      if (!word.empty() && !word.starts_with("_GLOBAL__N") && (isValue || !isInLiteral())) write(word);
      return;
    }
    const char letter = take(1)[0];
    if (letter == 'E') {
      close();
    } else if (contains("NIJXF", {&letter, 1}) || (letter == 'L' && !isIn('N'))) {
      open(letter == 'L' && rest_.starts_with("_Z") ? 'X' : letter);  // A function is no literal.
    } else if (letter == 'S' || letter == 'T' || letter == 'A') {
      // A back-reference, a template parameter or an array's length; with a small letter, an abbreviation.
      take(rest_.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
      take(1);
    } else if (letter == 'D') {
      readExtendedType();
    } else if (isIn('I') && (letter == 'f' || letter == 'd')) {
      write(letter == 'f' ? "float" : "double");
    }
  }

  void readExtendedType() {
    const std::string_view kind = take(1);
    if (kind != "F" && kind != "v") return;
    const std::string bits(takeDigits());
    const bool isBrainFloat = take(1) == "b";
    if (kind == "F") write((isBrainFloat ? "bfloat" : "float") + bits);
  }

  void open(char letter) {
    open_.push_back({letter});
    if (letter == 'I') text_ += '<';
    if (letter == 'N') wroteInName_ = false;
  }

  void close() {
    if (isIn('I')) text_ += '>';
    if (!open_.empty()) open_.pop_back();
    wroteInName_ = true;
  }

  std::string_view rest_;
  std::string text_;
  std::vector<Construct> open_;
  bool wroteInName_ = false;
};

}  // namespace

std::string demangled(std::string_view name) {
  if (!isMangled(name)) return std::string(name);
  // What follows a dot is the linker's or the optimiser's: ".kd", ".isra.0".
  const std::string_view symbol = name.substr(0, name.find_first_of(". "));
  if (std::optional<std::string> signature = demangledByRuntime(symbol)) return *std::move(signature);
  const std::string gist = Skimmer(symbol.substr(2)).read();
  return gist.empty() || gist.starts_with('<') ? std::string(name) : gist;
}

}  // namespace opscope
