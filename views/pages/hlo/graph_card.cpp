#include <QPainterPath>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/pages/hlo/hlo_cards.h"

namespace opscope {
namespace {

constexpr size_t kMostNodes = HloLook::kMostNodes;
constexpr int kNodeHeight = 44;
constexpr int kPitch = 52;
constexpr int kHeadHeight = 22;
constexpr int kMoreHeight = 20;

int heightOf(size_t nodes) {
  return (static_cast<int>(std::clamp<size_t>(nodes, 1, kMostNodes)) * kPitch) + (nodes > kMostNodes ? kMoreHeight : 0);
}

void paintNode(Canvas& canvas, const QRectF& rect, const HloLook& look, InstructionId id) {
  const Theme& theme = canvas.theme;
  const Instruction& instruction = look.program().instructions[id];
  const ProgramStudy::Measured& measured = look.study->program->times[id];
  const bool isOwn = id == look.study->instruction;
  drawCard(canvas.painter, rect, isOwn ? mixed(theme.accent, theme.canvas, 0.12) : theme.panel,
           isOwn ? theme.accent : theme.strongRule());
  if (!isOwn && look.walkTo) canvas.link(rect, look.walking(id));
  canvas.explain(rect, [&] {
    return HoverCard{lineOf(instruction.name), std::nullopt, {lineOf(instruction.opcode), lineOf(instruction.shape)}};
  });
  QRectF first(rect.left() + 10, rect.top() + 4, rect.width() - 20, 18);
  const QRectF second = first.translated(0, 18);
  if (measured.count > 0 && first.width() > 140)
    first.setRight(first.right() -
                   drawLine(canvas.painter, first, qt(formatDuration(measured.selfNs)),
                            {monoFont(text_size::kTable), theme.text, Qt::AlignRight}) -
                   8);
  drawLine(canvas.painter, first, lineOf(instruction.name),
           {textFont(text_size::kTable, QFont::DemiBold), theme.text, Qt::AlignLeft, Qt::ElideMiddle});
  drawLine(canvas.painter, second, lineOf(instruction.opcode + "  " + instruction.shape),
           {textFont(text_size::kAxis), theme.muted});
}

void paintEdge(Canvas& canvas, QPointF from, QPointF to) {
  const QPointF bend((to.x() - from.x()) / 2, 0);
  QPainterPath path(from);
  path.cubicTo(from + bend, to - bend, to);
  for (const double side : {-3.5, 3.5}) {
    path.moveTo(to + QPointF(-6, side));
    path.lineTo(to);
  }
  canvas.painter.save();
  canvas.painter.setRenderHint(QPainter::Antialiasing);
  canvas.painter.strokePath(path, QPen(canvas.theme.muted, 1));
  canvas.painter.restore();
}

void paintSide(Canvas& canvas, const QRectF& column, const QRectF& centre, const HloLook& look, bool operands) {
  const std::vector<InstructionId>& ids = operands ? look.own().operands : look.own().users;
  const TextStyle quiet{textFont(text_size::kTable), canvas.theme.muted};
  drawLine(canvas.painter, {column.left(), column.top() - kHeadHeight, column.width(), kHeadHeight - 4},
           qt(countOf(std::ssize(ids), operands ? "operand" : "user")), quiet);
  QRectF rect(column.left(), column.top() + ((column.height() - heightOf(ids.size())) / 2), column.width(),
              kNodeHeight);
  for (const InstructionId id : std::span(ids).first(std::min(ids.size(), kMostNodes))) {
    const auto middle = [](const QRectF& node, double x) { return QPointF(x, node.center().y()); };
    paintEdge(canvas, operands ? middle(rect, rect.right()) : middle(centre, centre.right()),
              operands ? middle(centre, centre.left()) : middle(rect, rect.left()));
    paintNode(canvas, rect, look, id);
    rect.translate(0, kPitch);
  }
  if (ids.size() > kMostNodes)
    drawLine(canvas.painter, {rect.topLeft(), QSizeF(rect.width(), kMoreHeight)},
             qt("and " + formatCount(static_cast<int64_t>(ids.size() - kMostNodes)) + " more, listed below"), quiet);
}

}  // namespace

Card graphCard(const HloLook& look) {
  const int height = std::max(heightOf(look.own().operands.size()), heightOf(look.own().users.size()));
  return {"In " + lineOf(look.program().computations[look.own().computation].name),
          look.walkTo ? "a click walks there, and Backspace back" : "", Card::Width::Full,
          [height](int /*width*/) { return kHeadHeight + height; },
          [look, height](Canvas& canvas, const QRectF& body) {
            if (!canvas.shows(body)) return;
            const double gap = body.width() * 0.07;
            const QRectF column(body.left(), body.top() + kHeadHeight, (body.width() - (2 * gap)) / 3, height);
            const QRectF centre(column.right() + gap, column.top() + ((height - kPitch) / 2.0), column.width(),
                                kNodeHeight);
            paintSide(canvas, column, centre, look, true);
            paintNode(canvas, centre, look, look.study->instruction);
            paintSide(canvas, column.translated(2 * (column.width() + gap), 0), centre, look, false);
          }};
}

}  // namespace opscope
