#include "model/producers/viztracer.h"

#include <memory>
#include <string>
#include <string_view>

#include "model/text/strings.h"

namespace opscope::viztracer {

void describeFrame(Op& op) {
  op.kind = OpKind::Frame;
  const size_t open = op.name.find(" (");
  if (open == std::string::npos || !op.name.ends_with(')')) return;
  const std::string place = op.name.substr(open + 2, op.name.size() - open - 3);
  if (parseNumber<int>(afterLast(place, ":"))) op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.source = place});
}

}  // namespace opscope::viztracer
