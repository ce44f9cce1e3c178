#include "model/base/platform/utf8_locale.h"

namespace opscope {

Utf8Locale::Utf8Locale() {
  static const locale_t kUtf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  before_ = ::uselocale(kUtf8);
}

Utf8Locale::~Utf8Locale() { ::uselocale(before_); }

}  // namespace opscope
