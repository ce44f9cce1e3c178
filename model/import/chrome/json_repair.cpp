#include "model/import/chrome/json_repair.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/import/chrome/json_tokens.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

using Outcome = RepairedValue::Outcome;
constexpr size_t kNotFound = std::string_view::npos;

// The next quote from `at` on that no backslash escapes.
size_t nextQuote(std::string_view text, size_t at) {
  for (; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at;
  }
  return kNotFound;
}

// Walks one value with an explicit stack, since a file can nest deeper than calls can.
class Repairer {
 public:
  // With `looseQuotes`, a quote ends a string only if what follows it can follow a value.
  Repairer(std::string_view text, size_t at, bool looseQuotes, std::string& out)
      : text_(text), start_(at), at_(at), looseQuotes_(looseQuotes), out_(out) {}

  RepairedValue run() {
    const size_t sizeBefore = out_.size();
    Outcome outcome = Outcome::Complete;
    do {
      at_ = skipSpace(text_, at_);
      outcome = at_ == text_.size() ? Outcome::Incomplete : advance();
    } while (outcome == Outcome::Complete && (!closers_.empty() || expected_ != Expected::Separator));
    if (outcome != Outcome::Complete) out_.resize(sizeBefore);
    return {outcome, at_, repairs_};
  }

 private:
  enum class Expected : uint8_t { Value, Key, Colon, Separator };

  Outcome advance() {
    const char c = text_[at_];
    const bool afterColon = expected_ == Expected::Value && closers_.ends_with('}');
    if (afterColon && (c == ',' || c == '}')) {
      repairs_.insert(Repair::MissingValue);
      out_ += "null";
      expected_ = Expected::Separator;
      return Outcome::Complete;
    }
    if (closers_.ends_with(c) && expected_ != Expected::Colon) return close();
    switch (expected_) {
      case Expected::Value:
        return value();
      case Expected::Key:
        return c == '"' ? key() : Outcome::Invalid;
      case Expected::Colon:
        return punctuation(':', Expected::Value);
      case Expected::Separator:
        return punctuation(',', closers_.ends_with('}') ? Expected::Key : Expected::Value);
    }
    return Outcome::Invalid;
  }

  Outcome punctuation(char wanted, Expected next) {
    if (text_[at_] != wanted) return Outcome::Invalid;
    out_ += text_[at_++];
    expected_ = next;
    return Outcome::Complete;
  }

  Outcome close() {
    if (out_.ends_with(',')) {
      out_.pop_back();
      repairs_.insert(Repair::StrayComma);
    }
    closers_.pop_back();
    return punctuation(text_[at_], Expected::Separator);
  }

  Outcome key() {
    const size_t end = nextQuote(text_, at_ + 1);
    atEventName_ = closers_.size() == 1 && text_.substr(at_).starts_with("\"name\"");
    expected_ = Expected::Colon;
    return string(end, false);
  }

  Outcome value() {
    const char c = text_[at_];
    if (c == '{' || c == '[') {
      closers_ += c == '{' ? '}' : ']';
      return punctuation(c, c == '{' ? Expected::Key : Expected::Value);
    }
    expected_ = Expected::Separator;
    if (c != '"') return bareWord();
    const size_t strictEnd = nextQuote(text_, at_ + 1);
    const size_t end = looseQuotes_ ? looseEnd(strictEnd) : strictEnd;
    return string(end, end != strictEnd);
  }

  Outcome bareWord() {
    const size_t end = text_.find_first_of(",}]\n\"{[", at_);
    if (end == kNotFound) return Outcome::Incomplete;
    const std::string_view word = trimmed(text_.substr(at_, end - at_));
    if (word.empty() || contains("\"{[", text_.substr(end, 1))) return Outcome::Invalid;
    if (word == "true" || word == "false" || word == "null" || isJsonNumber(word)) {
      out_ += word;
    } else {
      repairs_.insert(Repair::BareWord);
      appendString(word, true);
    }
    at_ = end;
    return Outcome::Complete;
  }

  size_t looseEnd(size_t strictEnd) const {
    if (atEventName_ && !(strictEnd != kNotFound && eventKeyFollows(strictEnd)) &&
        contains(text_.substr(start_, at_ - start_), "\"ph\":")) {
      // Kineto, which does not escape names, always writes the phase before and this key next.
      const std::string_view event = text_.substr(0, text_.find("\"ph\":", at_));
      if (const size_t end = event.find("\", \"pid\":", at_ + 1); end != kNotFound) return end;
    }
    if (strictEnd != kNotFound && canFollowValue(strictEnd)) return strictEnd;
    for (size_t at = at_ + 1; at < text_.size() && text_[at] != '\n'; ++at) {
      if (text_[at] == '{' && startsWithEventKey(text_.substr(at + 1))) break;  // A torn string must not swallow it.
      if (text_[at] == '"' && canFollowValue(at)) return at;
    }
    return strictEnd;
  }

  bool eventKeyFollows(size_t quote) const {
    const size_t next = skipSpace(text_, quote + 1);
    return text_.substr(next).starts_with(',') && startsWithEventKey(text_.substr(skipSpace(text_, next + 1)));
  }

  bool canFollowValue(size_t quote) const {
    const size_t next = skipSpace(text_, quote + 1);
    if (next == text_.size() || text_[next] == '}' || text_[next] == ']') return true;
    if (text_[next] != ',') return false;
    return !closers_.ends_with('}') || text_.substr(skipSpace(text_, next + 1)).starts_with('"');
  }

  Outcome string(size_t end, bool neverEscaped) {
    if (end == kNotFound) return Outcome::Incomplete;
    const std::string_view body = text_.substr(at_ + 1, end - at_ - 1);
    appendString(body, neverEscaped || hasInvalidEscape(body));
    at_ = end + 1;
    return Outcome::Complete;
  }

  // In a `literal` string, quotes and backslashes stand for themselves.
  void appendString(std::string_view body, bool literal) {
    out_ += '"';
    while (!body.empty()) {
      const char c = body[0];
      const size_t length = utf8Length(body);
      if (length == 0) {
        repairs_.insert(Repair::InvalidUtf8);
        out_ += kReplacementCharacter;
      } else if (static_cast<unsigned char>(c) < 0x20) {
        repairs_.insert(Repair::ControlCharacter);
        out_ += fmt::format("\\u{:04x}", static_cast<int>(c));
      } else if (literal && (c == '"' || c == '\\')) {
        repairs_.insert(c == '"' ? Repair::BareQuote : Repair::Backslash);
        out_ += {'\\', c};
      } else {
        out_ += body.substr(0, length);
      }
      body.remove_prefix(std::max<size_t>(length, 1));
    }
    out_ += '"';
  }

  std::string_view text_;
  size_t start_;
  size_t at_;
  bool looseQuotes_;
  std::string& out_;
  std::string closers_;
  Expected expected_ = Expected::Value;
  bool atEventName_ = false;
  EnumSet<Repair> repairs_;
};

bool endsWell(std::string_view text, const RepairedValue& value) {
  const size_t next = skipSpace(text, value.end);
  return value.outcome == Outcome::Complete && (next == text.size() || contains(",]}{", text.substr(next, 1)));
}

}  // namespace

RepairedValue repairValue(std::string_view text, size_t at, std::string& out) {
  const size_t sizeBefore = out.size();
  const RepairedValue strict = Repairer(text, at, false, out).run();
  // A string by itself, such as the trace's name, is left open by a path that ends in a backslash.
  const bool loneString = text.substr(at).starts_with('"') && trimmed(text).ends_with('}');
  if ((strict.outcome == Outcome::Incomplete && !loneString) || endsWell(text, strict)) return strict;

  std::string loosely;
  const RepairedValue loose = Repairer(text, at, true, loosely).run();
  if (!endsWell(text, loose)) {
    const bool needsMore = strict.outcome == Outcome::Invalid && loose.outcome == Outcome::Incomplete;
    return needsMore ? loose : strict;
  }
  out.resize(sizeBefore);
  out += loosely;
  return loose;
}

bool startsWithEventKey(std::string_view text) {
  constexpr auto kKeys = std::to_array<std::string_view>(
      {"\"ph\"", "\"name\"", "\"cat\"", "\"pid\"", "\"tid\"", "\"ts\"", "\"dur\"", "\"args\"", "\"id\""});
  return std::ranges::any_of(kKeys, [&](std::string_view key) { return text.starts_with(key); });
}

}  // namespace opscope::chrome
