#include "model/text/json_writer.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope {

void appendJsonString(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : validUtf8(text)) {
    if (c == '"' || c == '\\') {
      out += '\\';
      out += c;
    } else if (static_cast<unsigned char>(c) < 0x20) {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  out += '"';
}

JsonWriter& JsonWriter::begin(char opener, char closer, Layout layout) {
  separate();
  out_ += opener;
  const bool insideOneLine = !open_.empty() && open_.back().layout == Layout::OneLine;
  open_.push_back({closer, insideOneLine ? Layout::OneLine : layout});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Container closed = open_.back();
  open_.pop_back();
  if (!closed.empty && closed.layout == Layout::Indented) newLine();
  out_ += closed.closer;
  if (open_.empty()) out_ += '\n';
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  out_ += ": ";
  afterKey_ = true;
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  separate();
  appendJsonString(out_, value);
  return *this;
}

JsonWriter& JsonWriter::integer(int64_t value) { return literal(std::to_string(value)); }

JsonWriter& JsonWriter::boolean(bool value) { return literal(value ? "true" : "false"); }

JsonWriter& JsonWriter::number(std::optional<double> value) {
  return literal(value && std::isfinite(*value) ? fmt::format("{}", *value) : "null");
}

JsonWriter& JsonWriter::nanoseconds(std::optional<double> value) {
  return literal(value && std::isfinite(*value) ? formatPlain(*value) : "null");
}

JsonWriter& JsonWriter::literal(std::string_view value) {
  separate();
  out_ += value;
  return *this;
}

void JsonWriter::separate() {
  if (std::exchange(afterKey_, false) || open_.empty()) return;
  const bool first = std::exchange(open_.back().empty, false);
  if (!first) out_ += ',';
  if (open_.back().layout == Layout::Indented) {
    newLine();
  } else if (!first) {
    out_ += ' ';
  }
}

void JsonWriter::newLine() {
  out_ += '\n';
  out_.append(open_.size() * 2, ' ');
}

}  // namespace opscope
