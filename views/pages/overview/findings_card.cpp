#include "views/pages/overview/findings_card.h"

#include "model/text/numbers.h"
#include "views/canvas/icons.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

constexpr int kIndent = 26;
constexpr int kPadding = 6;
constexpr int kNarrow = 520;
constexpr int kTitleHeight = 22;

// Returns the height taken; without a painter it only measures.
double drawSentences(QPainter* painter, QRectF room, const Finding& finding, const Theme& theme) {
  const QFont font = textFont(text_size::kTable);
  room.adjust(kIndent, 0, 0, 0);
  // Where it is narrow, the title has the first line to itself.
  const QString cost =
      finding.costNs && room.width() + kIndent < kNarrow ? "It costs " + qt(costText(finding)) + ". " : "";
  double height = drawParagraph(painter, room, cost + qt(finding.text), {font, theme.text});
  if (finding.price)
    height += drawParagraph(painter, room.translated(0, height), qt(finding.price->text), {font, theme.text});
  return height + drawParagraph(painter, room.translated(0, height), qt(finding.advice), {font, theme.muted});
}

double heightOf(const Finding& finding, double width) {
  return kTitleHeight + drawSentences(nullptr, {0, 0, width, 0}, finding, Theme::light()) + (2 * kPadding);
}

void paintFinding(Canvas& canvas, const QRectF& rect, const Finding& finding) {
  const Theme& theme = canvas.theme;
  canvas.link(rect.adjusted(-8, 1, 8, 0), [evidence = finding.evidence](ViewState& state) { state.show(evidence); });
  QRectF line(rect.left(), rect.top() + kPadding, rect.width(), kTitleHeight);
  drawSentences(&canvas.painter, line.translated(0, kTitleHeight), finding, theme);
  paintIcon(canvas.painter, {line.left(), line.top() + 3, kIconSize, kIconSize}, "warning", theme.warning);
  const auto takeRight = [&](const QString& text, const QFont& font, const QColor& colour) {
    line.setRight(line.right() - drawLine(canvas.painter, line, text, {font, colour, Qt::AlignRight}) - 16);
  };
  if (canvas.interactive) takeRight("Show ›", textFont(text_size::kTable), theme.accent);
  if (finding.costNs && rect.width() >= kNarrow)
    takeRight("costs " + qt(costText(finding)), textFont(text_size::kBody, QFont::DemiBold), theme.warning);
  drawLine(canvas.painter, line.adjusted(kIndent, 0, 0, 0), lineOf(finding.title),
           {textFont(text_size::kBody, QFont::DemiBold), theme.text});
}

}  // namespace

Card findingsCard(const std::vector<Finding>& findings, bool warned) {
  if (findings.empty() && warned) {
    return paragraphCard(
        "No findings",
        "None of the known causes of waste is large in what the file can tell. Its warnings say what it cannot.");
  }
  if (findings.empty()) {
    return paragraphCard("No findings",
                         "None of the known causes of waste is large here. What remains is in the ops themselves.");
  }
  return {"Findings", findings.size() > 1 ? "the most costly first; costs may overlap" : "", Card::Width::Full,
          [findings](int width) {
            double height = -kPadding;
            for (const Finding& finding : findings) height += heightOf(finding, width);
            return qRound(height);
          },
          [findings](Canvas& canvas, const QRectF& body) {
            QRectF rect(body.topLeft(), QSizeF(body.width(), 0));
            for (const Finding& finding : findings) {
              rect = {rect.bottomLeft(), QSizeF(body.width(), heightOf(finding, body.width()))};
              if (!canvas.shows(rect)) continue;
              drawHorizontalRule(canvas.painter, rect.left(), rect.right(), rect.top(), canvas.theme.faintRule());
              paintFinding(canvas, rect, finding);
            }
          }};
}

}  // namespace opscope
