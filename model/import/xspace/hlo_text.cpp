#include "model/import/xspace/hlo_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

template <typename Items>
const typename Items::value_type* byId(const Items& items, int id) {
  return id >= 1 && id <= items.size() ? &items[id - 1] : nullptr;
}

}  // namespace

std::string describeShape(const hlo::Shape& shape) {
  // By XLA's PrimitiveType.
  static const std::vector<std::string_view> kTypes = split(
      "invalid pred s8 s16 s32 s64 u8 u16 u32 u64 f16 f32 f64 tuple opaque c64 bf16 token c128 f8e5m2 f8e4m3fn s4 u4 "
      "f8e4m3b11fnuz f8e5m2fnuz f8e4m3fnuz s2 u2 f8e4m3 f8e3m4 s1 u1 f4e2m1fn f8e8m0fnu",
      ' ');
  constexpr int kTuple = 13;
  constexpr int kBuffer = 34;
  if (shape.tuple_shapes_size() > 0 || shape.element_type() == kTuple) {
    std::vector<std::string> parts;
    for (const hlo::Shape& part : shape.tuple_shapes()) parts.push_back(describeShape(part));
    return fmt::format("{}({})", shape.element_type() == kBuffer ? "b" : "", fmt::join(parts, ", "));
  }
  const auto type = static_cast<size_t>(shape.element_type());
  if (type == 0) return {};
  return fmt::format("{}[{}]", type < kTypes.size() ? std::string(kTypes[type]) : fmt::format("type{}", type),
                     fmt::join(shape.dimensions(), ","));
}

std::vector<SourceFrame> framesOf(int stackFrameId, const hlo::StackFrameIndex& index) {
  constexpr int kDeepest = 256;  // A damaged index may loop.
  std::vector<SourceFrame> frames;
  for (const auto* frame = byId(index.stack_frames(), stackFrameId);
       frame != nullptr && std::ssize(frames) < std::min(index.stack_frames_size(), kDeepest);
       frame = byId(index.stack_frames(), frame->parent_frame_id())) {
    const auto* location = byId(index.file_locations(), frame->file_location_id());
    const std::string* file = location == nullptr ? nullptr : byId(index.file_names(), location->file_name_id());
    if (file == nullptr) break;
    const std::string* function = byId(index.function_names(), location->function_name_id());
    frames.push_back({fmt::format("{}:{}", *file, location->line()), function == nullptr ? "" : *function});
  }
  return frames;
}

std::string sourceOf(const hlo::OpMetadata& metadata, const std::string& innermostPlace) {
  return metadata.source_file().empty() ? innermostPlace
                                        : fmt::format("{}:{}", metadata.source_file(), metadata.source_line());
}

}  // namespace opscope::xspace
