#include "model/io/wire.h"

#include <algorithm>

#include "model/base/limits.h"

namespace opscope {

void FileWireReader::slideTo(Extent extent) {
  requireAtMost(extent.size(), limits::kRecordBytes, "bytes in one record");
  window_.resize(std::max(extent.size(), std::min<uint64_t>(windowBytes_, end_ - extent.begin)));
  windowBegin_ = extent.begin;
  window_.resize(file_.readAt(windowBegin_, window_).value_or(0));
  if (window_.size() < extent.size()) damaged_ = true;
}

}  // namespace opscope
