#pragma once

#include <clocale>

namespace opscope {

// While it lives, C libraries take text on this thread for UTF-8, whatever the locale of the process.
class Utf8Locale {
 public:
  Utf8Locale();
  ~Utf8Locale();
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t before_;
};

}  // namespace opscope
