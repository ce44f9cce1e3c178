#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opscope {

// Appends `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
void appendJsonString(std::string& out, std::string_view text);

// Writes JSON with keys in the order given. A container is indented, or kept on one line so that a row reads as a row.
class JsonWriter {
 public:
  enum class Layout : uint8_t { Indented, OneLine };

  JsonWriter& beginObject(Layout layout = Layout::Indented) { return begin('{', '}', layout); }
  JsonWriter& beginArray(Layout layout = Layout::Indented) { return begin('[', ']', layout); }
  JsonWriter& end();

  JsonWriter& key(std::string_view name);
  JsonWriter& text(std::string_view value);
  JsonWriter& integer(int64_t value);
  JsonWriter& bits(uint64_t value) { return literal(std::to_string(value)); }
  JsonWriter& boolean(bool value);
  // Both write null for a value that is absent or not finite.
  JsonWriter& number(std::optional<double> value);
  JsonWriter& nanoseconds(std::optional<double> value);

  const std::string& result() const { return out_; }

 private:
  struct Container {
    char closer;
    Layout layout;
    bool empty = true;
  };

  JsonWriter& begin(char opener, char closer, Layout layout);
  JsonWriter& literal(std::string_view value);
  void separate();
  void newLine();

  std::string out_;
  std::vector<Container> open_;
  bool afterKey_ = false;
};

}  // namespace opscope
