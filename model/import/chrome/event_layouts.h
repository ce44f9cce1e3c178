#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/import/chrome/event_fields.h"

namespace opscope::chrome {

// A profiler prints its events from a few templates, so the text between their values is nearly always the same. This
// learns that text from events which simdjson has read, and then reads others by comparing it instead of parsing it.
class EventLayouts {
 public:
  struct Value {
    const char* start;
    Field field;
    const char* key;  // Null unless it is an argument.
  };

  // `text` starts at the event. `values` are all that it has, in order.
  void learn(std::string_view text, std::span<const Value> values);

  // Gives the end of the event that starts `text`, or null if it has no known layout.
  const char* read(std::string_view text, EventFields& fields, RawArguments& arguments) const;

 private:
  enum class Kind : uint8_t { Scalar, String, List, Object, End };

  // Fixed text and the value after it. A layout is a path through the tree of these.
  struct Step {
    std::string text;  // With the value's opening quote or bracket, and then padding.
    uint32_t size = 0;
    uint32_t firstNext = 0;  // Both are 0 if there is none.
    uint32_t alternative = 0;
    uint32_t keyAt = 0;  // In `text`; 0 unless the value is an argument.
    Field field = nullptr;
    Meaning meaning = Meaning::None;
    Kind kind = Kind::End;

    bool starts(const char* at, const char* end) const;
  };

  static Kind kindOf(char first);
  static const char* endOf(Kind kind, const char* at, const char* end);
  // 0 if it is new and there is no room for it.
  uint32_t stepAfter(uint32_t last, std::string_view text, Kind kind, const Value& value);

  std::vector<Step> steps_{1};  // The first is the root.
};

}  // namespace opscope::chrome
