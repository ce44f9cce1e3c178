#include "views/pages/flame/flame_card.h"

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/cards/table_card.h"

namespace opscope {
namespace {

constexpr int kRowHeight = 20;
constexpr int kMostRowsInFigure = 44;  // Fits on a page.

struct Box {
  uint32_t node;
  double left;
  double right;
};

// Those of at least half a pixel: the focus and its callers at full width, and what lies under it.
std::vector<Box> boxesOf(const FlameLook& look, double width) {
  const std::vector<FlameNode>& nodes = look.tree->nodes;
  const FlameNode& focus = nodes[look.focus];
  std::vector<Box> boxes;
  for (uint32_t node = look.focus; node != 0;) boxes.push_back({node = nodes[node].parent, 0, width});
  boxes.push_back({look.focus, 0, width});
  for (size_t next = boxes.size() - 1; next < boxes.size(); ++next) {
    for (const uint32_t child : nodes[boxes[next].node].children) {
      const double left = (nodes[child].startNs - focus.startNs) / focus.totalNs * width;
      const double across = nodes[child].totalNs / focus.totalNs * width;
      constexpr double kLeastVisibleWidth = 0.5;
      if (across < kLeastVisibleWidth) break;  // The siblings that follow are narrower still.
      boxes.push_back({child, left, left + across});
    }
  }
  return boxes;
}

QString nameOf(const Profile& profile, const FlameLook& look, uint32_t node) {
  const FlameNode& one = look.tree->nodes[node];
  if (node == 0) return "All " + qt(titleOf(look.tree->request.section)).toLower();
  if (!one.op) return lineOf(one.scope) + (one.layers > 1 ? " ×" + qt(formatCount(one.layers)) : "");
  return labelOf(profile, profile.ops[*one.op].name);
}

HoverCard hoverOf(const Profile& profile, const FlameLook& look, uint32_t node) {
  const FlameNode& one = look.tree->nodes[node];
  QStringList lines = {
      qt(profile.clock.format(one.totalNs) + ", " + formatPercent(one.totalNs / look.tree->nodes[0].totalNs)) +
      " of all"};
  if (!look.tree->request.bottomUp && one.selfNs > 0) lines << "Self " + qt(profile.clock.format(one.selfNs));
  if (!one.op && node != 0)
    lines << QString("%1, coloured by its largest class")
                 .arg(one.layers > 0
                          ? "A module of all alike layers"
                          : (look.tree->request.basis == FlameRequest::Basis::Scopes ? "A name scope"
                                                                                     : "Work without a caller"));
  return {nameOf(profile, look, node), node == 0 ? std::nullopt : std::optional(one.opClass), lines};
}

void paintBox(Canvas& canvas, const QRectF& rect, const Profile& profile, const FlameLook& look, uint32_t node) {
  const Theme& theme = canvas.theme;
  const FlameNode& one = look.tree->nodes[node];
  QColor fill = node == 0 ? theme.rule : theme.fillOf(one.opClass);
  if (node != 0 && (!one.op || one.opClass == OpClass::Other)) fill = mixed(fill, theme.canvas, one.op ? 0.7 : 0.45);
  const bool inLibrary = one.op && profile.ops[*one.op].isLibraryFrame();
  if (inLibrary) fill = mixed(theme.fillOf(OpClass::Other), theme.canvas, 0.25);
  if (one.op && profile.ops[*one.op].isUsersFrame()) fill = mixed(theme.accent, theme.canvas, 0.25);
  const bool dimmed = look.searching ? !one.matches : one.depth < look.tree->nodes[look.focus].depth;
  if (dimmed) fill = mixed(fill, theme.canvas, 0.25);
  if (look.searching && one.matches && one.opClass == OpClass::Other) fill = theme.accent;
  canvas.painter.fillRect(rect, fill);
  if (look.zoomTo && rect.width() >= 2)
    canvas.link(rect, [zoomTo = look.zoomTo, node](ViewState& /*state*/) { zoomTo(node); });
  canvas.explain(rect, [&] { return hoverOf(profile, look, node); });
  constexpr double kLeastLabelledWidth = 28;
  if (rect.width() < kLeastLabelledWidth) return;
  const TextStyle style{textFont(text_size::kTable), dimmed || (inLibrary && !one.matches) ? theme.muted : inkOn(fill)};
  QRectF room = rect.adjusted(4, 0, -3, 0);
  room.setLeft(room.left() + drawLine(canvas.painter, room, nameOf(profile, look, node), style) + 8);
  const QString time = qt(profile.clock.format(one.totalNs));
  if (widthOf(time, style.font) <= room.width())
    drawLine(canvas.painter, room, time, {style.font, mixed(style.colour, fill, 0.7)});
}

}  // namespace

Card flameCard(const Profile& profile, const FlameLook& look) {
  if (look.tree->nodes[0].totalNs <= 0) return noticeCard("No time was spent in these ops in this scope.");
  return {.width = Card::Width::Full,
          .height =
              [look](int width) {
                uint32_t deepest = 0;
                for (const Box& box : boxesOf(look, width))
                  deepest = std::max(deepest, look.tree->nodes[box.node].depth);
                return static_cast<int>(deepest + 1) * kRowHeight;
              },
          .paint =
              [&profile, look](Canvas& canvas, const QRectF& body) {
                for (const Box& box : boxesOf(look, body.width())) {
                  const double left = std::round(box.left);
                  const QRectF rect(body.left() + left, body.top() + (look.tree->nodes[box.node].depth * kRowHeight),
                                    std::max(std::round(box.right) - left - 1, 1.0), kRowHeight - 1);
                  if (canvas.shows(rect)) paintBox(canvas, rect, profile, look, box.node);
                }
              }};
}

Card heaviestPathsCard(const Profile& profile, const FlameLook& look) {
  constexpr size_t kMostRows = 10;
  const std::vector<FlameNode>& nodes = look.tree->nodes;
  const std::vector<uint32_t> heaviest = heaviestUnder(*look.tree, look.focus, kMostRows);
  CardTable table{.nameTitle = "Op, and where", .columns = {{"Self", 104}, {"Share", 60}}, .withBars = true};
  for (const uint32_t node : heaviest) {
    QStringList path;
    for (uint32_t at = node; at != 0; at = nodes[at].parent) path << nameOf(profile, look, at);
    if (look.tree->request.bottomUp) std::ranges::reverse(path);
    uint32_t op = node;
    while (look.tree->request.bottomUp && nodes[op].parent != 0) op = nodes[op].parent;
    CardTable::Row row{.cells = {path.takeFirst(), qt(profile.clock.format(nodes[node].selfNs)),
                                 qt(formatPercent(nodes[node].selfNs / nodes[0].totalNs))},
                       .note = path.isEmpty() ? QString() : "‹ " + path.mid(0, 8).join(" ‹ "),
                       .swatch = nodes[op].opClass,
                       .action = [zoomTo = look.zoomTo, node](ViewState& /*state*/) { zoomTo(node); }};
    row.bar[static_cast<size_t>(nodes[op].opClass)] = nodes[node].selfNs / nodes[heaviest[0]].selfNs;
    table.rows.push_back(std::move(row));
  }
  return tableCard("The heaviest paths", "shares are of all", std::move(table), Card::Width::Full);
}

Figure flameFigure(const Profile& profile, const Scope& scope, FlameLook look) {
  const FlameRequest& request = look.tree->request;
  Figure figure = figureOf(profile, scope);
  figure.title = QString("%1 by %2, %3")
                     .arg(qt(titleOf(request.section)),
                          request.basis == FlameRequest::Basis::Calls
                              ? "caller"
                              : (request.basis == FlameRequest::Basis::Scopes ? "name scope" : "module"),
                          request.bottomUp ? "bottom-up" : "top-down");
  for (const Box& box : boxesOf(look, FigureOptions().width))
    figure.legend.insertIf(box.node != 0, look.tree->nodes[box.node].opClass);
  look.zoomTo = {};
  setBody(figure, {flameCard(profile, look)});
  figure.naturalHeight = [natural = figure.naturalHeight](int width) {
    return std::min(natural(width), kMostRowsInFigure * kRowHeight);
  };
  return figure;
}

}  // namespace opscope
