#include "model/import/nd4j/shapes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace opscope::nd4j {
namespace {

bool isRecord(const NumberList& list) {
  return list.size() >= 4 && list.size() % 2 == 0 && list[0] == (std::ssize(list) - 4) / 2 &&
         (list.back() == 'c' || list.back() == 'f');
}

std::string elementTypeOf(int64_t flags) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"bf16", "f16", "f32", "f64", "i8", "i16", "i32", "i64", "bool", "utf8"});  // From bit 11 up.
  constexpr int64_t kUnsigned = 1 << 23;
  for (size_t index = 0; index < kTypes.size(); ++index) {
    if ((flags & (int64_t{2048} << index)) == 0) continue;
    std::string type(kTypes[index]);
    if (type[0] == 'i' && (flags & kUnsigned) != 0) type[0] = 'u';
    return type;
  }
  return {};
}

std::string describeRecord(const NumberList& record) {
  constexpr int64_t kEmpty = 8;
  const int64_t flags = record[record.size() - 3];
  const auto dimensions = std::span(record).subspan(1, static_cast<size_t>(record[0]));
  return fmt::format("{}[{}]{}{}", elementTypeOf(flags), fmt::join(dimensions, ","),
                     record.back() == 'f' ? " column-major" : "", (flags & kEmpty) != 0 ? " empty" : "");
}

}  // namespace

bool hasShapeRecords(const GraphProfile& graph) {
  // By majority, so that one damaged line does not spoil the rest.
  int64_t lead = 0;
  for (const Node& node : graph.nodes) {
    for (const auto* lists : {&node.inputs, &node.outputs}) {
      lead += (2 * std::ranges::count_if(*lists, isRecord)) - std::ssize(*lists);
    }
  }
  return lead > 0;
}

std::string describeShapes(const std::vector<NumberList>& lists, bool areRecords) {
  std::vector<std::string> shapes(lists.size());
  std::ranges::transform(lists, shapes.begin(), [&](const NumberList& list) {
    return areRecords && isRecord(list) ? describeRecord(list) : fmt::format("[{}]", fmt::join(list, ","));
  });
  return fmt::format("{}", fmt::join(shapes, ", "));
}

}  // namespace opscope::nd4j
