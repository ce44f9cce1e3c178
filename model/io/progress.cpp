#include "model/io/progress.h"

#include "model/text/numbers.h"

namespace opscope {

std::string Progress::describe() const {
  std::string text = stage.load();
  const auto done = static_cast<double>(bytesDone);
  const auto total = static_cast<double>(bytesTotal);
  if (done == 0) return text;
  if (*format != '\0') text.append(" ").append(format);
  text += ", " + formatBytes(done);
  return total > 0 ? text + " of " + formatBytes(total) : text;
}

}  // namespace opscope
