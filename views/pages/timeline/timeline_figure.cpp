#include "views/pages/timeline/timeline_figure.h"

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/pages/timeline/note_labels.h"
#include "views/pages/timeline/timeline_painter.h"

namespace opscope {
namespace {

constexpr int kTallest = 900;  // Fits on a page.
constexpr int kNoteHeight = 22;

// Folding moves everything below it, so a view that was scrolled stays as it is.
Lanes fitted(const TimelineSetting& setting, int height) {
  Lanes lanes = setting.lanes;
  if (setting.scroll == 0) lanes.foldToFit(height);
  return lanes;
}

TimelineFrame frameOf(const Document& document, const TimelineSetting& setting, const Lanes& lanes,
                      const TimelineGeometry& geometry, const Theme& theme) {
  const int height = geometry.plot.height();
  return {.document = document,
          .theme = theme,
          .geometry = geometry,
          .range = {setting.range.begin, std::max(setting.range.end, setting.range.begin + 1)},
          .lanes = lanes.visible(setting.scroll, height),
          .pinnedHeight = lanes.pinnedHeight(height),
          .highlight = setting.highlight.get()};
}

int heightOf(const Lanes& lanes, int scroll) { return lanes.pinnedHeight(kTallest) + lanes.scrollingHeight() - scroll; }

}  // namespace

Figure timelineFigure(const Document& document, const TimelineSetting& setting) {
  const bool withSteps = !document.profile().steps.empty();
  const TimelineGeometry typical({0, 0, FigureOptions().width, kTallest}, false, withSteps);
  const int notesHeight = notesHeightOf(document);
  const int stripsHeight = typical.plot.top() + notesHeight;

  Figure figure = figureOf(document.profile(), {setting.range});
  figure.title = "Timeline";
  figure.legend =
      layOutTimeline(frameOf(document, setting, fitted(setting, kTallest), typical, Theme::light())).classes;
  figure.naturalHeight = [=](int) {
    return stripsHeight + std::min(heightOf(fitted(setting, kTallest), setting.scroll), kTallest);
  };
  figure.paintBody = [=](QPainter& painter, const QRect& body, const Theme& theme) {
    const Lanes lanes = fitted(setting, body.height() - stripsHeight);
    const bool cut = heightOf(lanes, setting.scroll) > body.height() - stripsHeight;
    const QRect bounds(0, 0, body.width(), std::max(body.height() - (cut ? kNoteHeight : 0), stripsHeight + 1));
    TimelineFrame frame =
        frameOf(document, setting, lanes, {bounds.adjusted(0, 0, 0, -notesHeight), false, withSteps}, theme);
    frame.pixelRatio = isRaster(painter) ? painter.device()->devicePixelRatioF() : 2;
    frame.interactive = false;
    frame.covered = rectsOf(frame, setting.marks);
    painter.translate(body.topLeft());
    TimelinePainter().paint(painter, frame);
    paintNotes(painter, frame);
    paintMarks(painter, frame, setting.marks);
    if (!cut) return;
    drawLine(painter, QRectF(0, bounds.height(), body.width(), kNoteHeight), "Further rows do not fit this height.",
             {textFont(text_size::kAxis), theme.muted, Qt::AlignRight});
  };
  return figure;
}

}  // namespace opscope
