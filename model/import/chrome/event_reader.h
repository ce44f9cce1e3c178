#pragma once

#include <simdjson.h>

#include <string_view>
#include <vector>

#include "model/import/chrome/event_layouts.h"

namespace opscope::chrome {

// Takes events apart, one at a time. Each result is valid until the next.
class EventReader {
 public:
  // Gives the end of the event that starts `text`, or null if none that was laid out like it has been learnt.
  const char* readKnown(std::string_view text) {
    fields_ = noFields_;
    return layouts_.read(text, fields_, arguments_);
  }

  // What is no object has no fields, and yet is not empty. False if it needs a repair.
  bool read(simdjson::ondemand::value& event);
  // `text` starts with what read() was last given, and has no invalid escape.
  void learnLayout(std::string_view text) { layouts_.learn(text, values_); }

  const EventFields& fields() const { return fields_; }
  const RawArguments& arguments() const { return arguments_; }

 private:
  EventLayouts layouts_;
  std::vector<EventLayouts::Value> values_;
  EventFields fields_;
  EventFields noFields_;  // Copying this is several times as quick as how GCC clears one.
  RawArguments arguments_;
};

}  // namespace opscope::chrome
