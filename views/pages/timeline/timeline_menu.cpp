#include "views/pages/timeline/timeline_menu.h"

#include <QMenu>

#include "views/controls/widgets.h"
#include "views/pages/timeline/hit_test.h"
#include "views/state/op_menu.h"

namespace opscope {
namespace {

void addLaneEntries(QMenu& menu, ViewState& state, const Lane& lane) {
  if (lane.foldable)
    menu.addAction(lane.folded ? "Unfold" : "Fold", &state,
                   [&state, lane] { state.changeLanes([&](Lanes& lanes) { lanes.toggleFold(lane); }); });
  if (lane.kind != Lane::Kind::Group)
    menu.addAction(lane.pinned ? "Unpin" : "Pin to the top", &state,
                   [&state, lane] { state.changeLanes([&](Lanes& lanes) { lanes.togglePin(lane); }); });
  if (const std::vector<TrackId> tracks = state.lanes().tracksBetween(lane, lane); !tracks.empty())
    menu.addAction(lane.kind == Lane::Kind::Group ? "Count only these tracks" : "Count only this track", &state,
                   [&state, tracks] { state.setArea(Area{state.scope().rangeIn(state.profile()), tracks}); });
  addCopyEntry(menu, "Copy its name", titleOf(lane, state.profile()));
}

void addSliceEntries(QMenu& menu, ViewState& state, SliceId slice) {
  menu.addAction("Zoom to it", &state, [&state, range = state.profile().slices.range(slice)] {
    state.changeViewport([&](Viewport& viewport) { viewport.jumpTo(Viewport::framing(range, 0.1)); });
  });
  if (state.document().index().launched.sumOf(state.profile(), slice).count > 0)
    menu.addAction("Select the work that it launched", &state, &ViewState::pickLaunchedWork);
}

}  // namespace

void showTimelineMenu(TimelineView& view, const QContextMenuEvent& event) {
  ViewState& state = view.state();
  const bool byMouse = event.reason() == QContextMenuEvent::Mouse;
  const Hit hit = byMouse ? hitTest(view.frame(), event.pos()) : Hit();
  if (byMouse) state.select(hit.slice());
  const SliceId slice = state.selection();
  view.setPointer(std::nullopt);
  QMenu* menu = newContextMenu(&view);
  if (slice != kNoSlice) addSliceEntries(*menu, state, slice);
  if (slice == kNoSlice && hit.lane) addLaneEntries(*menu, state, *hit.lane);
  menu->addSeparator();
  addOpEntries(*menu, state, slice == kNoSlice ? std::nullopt : std::optional(state.profile().slices.op[slice]));
  menu->addAction(slice != kNoSlice ? "Add a note on this slice…"
                                    : (state.area() ? "Add a note on the area…" : "Add a note on what is in view…"),
                  &state, &ViewState::requestNote);
  menu->popup(event.globalPos());
}

}  // namespace opscope
