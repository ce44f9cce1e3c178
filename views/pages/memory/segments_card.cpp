#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/pages/memory/memory_look.h"

namespace opscope {
namespace {

constexpr size_t kMostRows = 12;
constexpr int kRowHeight = 20;
constexpr int kLabelWidth = 170;

// Each has the whole width, so that a small one's holes show too.
void paintSegment(Canvas& canvas, const QRectF& line, const MemoryLook& look, const SegmentUse& segment) {
  const Theme& theme = canvas.theme;
  drawLine(canvas.painter, {line.topLeft(), QSizeF(kLabelWidth - 8, line.height())},
           bytesText(std::max<int64_t>(segment.bytes - segment.usedBytes, 0)) + " free of " + bytesText(segment.bytes),
           {textFont(text_size::kTable), theme.text});
  const QRectF bar = line.adjusted(kLabelWidth, 3, 0, -3);
  if (bar.width() <= 0) return;
  canvas.painter.fillRect(bar, theme.faintRule());
  const double scale = bar.width() / static_cast<double>(segment.bytes);
  double drawnTo = 0;
  for (const AllocationId id : segment.blocks) {
    const Allocation& block = look.heap().allocations[id];
    const double left = static_cast<double>(block.address - segment.address) * scale;
    const double right = std::min(left + (static_cast<double>(block.blockBytes()) * scale), bar.width());
    if (right <= drawnTo) continue;
    const QRectF rect(bar.left() + std::floor(left), bar.top(),
                      std::max(std::floor(right) - std::floor(left) - (right - left > 4 ? 1 : 0), 1.0), bar.height());
    drawnTo = std::ceil(right);
    canvas.painter.fillRect(rect, look.colourOf(id, theme));
    if (look.choose && rect.width() >= 2) canvas.link(rect, look.choosing(id));
    canvas.explain(rect, [&] {
      const Heap& heap = look.heap();
      return HoverCard{
          lineOf(ownerTitleOf(heap.owners, ownerNameOf(heap, ownerKeyOf(heap, block, OwnerBy::Site), OwnerBy::Site))),
          std::nullopt,
          {bytesText(block.bytes)}};
    });
  }
}

}  // namespace

Card segmentsCard(const MemoryLook& look) {
  const size_t all = look.study->segments.size();
  const size_t rows = std::min(all, kMostRows);
  return {"Segments and their holes",
          rows < all
              ? qt("the " + formatCount(kMostRows) + " most stranded of " + formatCount(static_cast<int64_t>(all)))
              : "the most stranded first",
          Card::Width::Full, [rows](int /*width*/) { return static_cast<int>(rows) * kRowHeight; },
          [look, rows](Canvas& canvas, const QRectF& body) {
            QRectF line(body.topLeft(), QSizeF(body.width(), kRowHeight));
            for (const SegmentUse& segment : std::span(look.study->segments).first(rows)) {
              if (canvas.shows(line)) paintSegment(canvas, line, look, segment);
              line.translate(0, kRowHeight);
            }
          }};
}

}  // namespace opscope
