#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/pages/memory/memory_look.h"

namespace opscope {
namespace {

constexpr int kRowHeight = 20;
constexpr uint32_t kMostRows = 16;

void paintNode(Canvas& canvas, const QRectF& rect, const MemoryLook& look, const ByteNode& node) {
  constexpr double kLeastLabelledWidth = 28;
  const QColor fill =
      node.depth == 0 ? canvas.theme.rule : mixed(look.colourOf(node.largest, canvas.theme), canvas.theme.canvas, 0.55);
  canvas.painter.fillRect(rect, fill);
  if (look.choose && rect.width() >= 2) canvas.link(rect, look.choosing(node.largest));
  canvas.explain(rect, [&] {
    return HoverCard{
        lineOf(node.name), std::nullopt, {bytesText(node.bytes) + " in " + qt(countOf(node.count, "allocation"))}};
  });
  if (rect.width() >= kLeastLabelledWidth)
    drawLine(canvas.painter, rect.adjusted(4, 0, -3, 0), lineOf(node.name) + "  " + bytesText(node.bytes),
             {textFont(text_size::kTable), inkOn(fill)});
}

}  // namespace

Card byteFlameCard(const MemoryLook& look) {
  const uint32_t rows = std::ranges::max(look.study->tree, {}, &ByteNode::depth).depth + 1;
  return {"Bytes by caller",
          rows > kMostRows ? QString("the first %1 levels, without libraries' frames").arg(kMostRows)
                           : "without libraries' frames",
          Card::Width::Full, [rows](int /*width*/) { return static_cast<int>(std::min(rows, kMostRows)) * kRowHeight; },
          [look](Canvas& canvas, const QRectF& body) {
            const std::vector<ByteNode>& tree = look.study->tree;
            const auto xOf = [&](int64_t bytes) {
              return std::round(body.left() +
                                (body.width() * static_cast<double>(bytes) / static_cast<double>(tree[0].bytes)));
            };
            for (const ByteNode& node : tree) {
              const QRectF rect(xOf(node.start), body.top() + (node.depth * kRowHeight),
                                std::max(xOf(node.bytes) - xOf(0) - 1, 1.0), kRowHeight - 1);
              if (node.depth < kMostRows && canvas.shows(rect)) paintNode(canvas, rect, look, node);
            }
          }};
}

}  // namespace opscope
