#include "views/view_spec.h"

#include <memory>

#include "model/text/names.h"
#include "views/canvas/text.h"

namespace opscope {

QStringList linesOfNotes(const Document& document, std::optional<TimeRange> range) {
  QStringList lines;
  for (int number = 1; const Note& note : document.notes) {
    const std::optional<TimeRange> own = note.rangeIn(document);
    if (!range || !own || own->clippedTo(*range).valid())
      lines << QString("%1 · ").arg(number) + qt(note.placeIn(document)) + ": " + qt(printable(note.text));
    ++number;
  }
  return lines;
}

Figure figureFor(const Document& document, const ViewSpec& view, const ViewOptions& options) {
  Figure figure = view.figure(document, options);
  figure.notes = linesOfNotes(document, options.scope.range);
  figure.owner = std::make_shared<const Document>(document);
  return figure;
}

}  // namespace opscope
