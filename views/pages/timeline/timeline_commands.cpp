#include "views/pages/timeline/timeline_commands.h"

#include <algorithm>

#include "views/canvas/text.h"
#include "views/controls/picker.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

std::optional<TimeRange> selectedRange(const ViewState& state) {
  if (state.selection() != kNoSlice) return state.profile().slices.range(state.selection());
  const auto& area = state.area();
  return area ? std::optional(area->range) : std::nullopt;
}

void centreOrFit(TimelineView& view) {
  const auto selected = selectedRange(view.state());
  if (!selected) return;
  view.changeViewport([range = *selected](Viewport& viewport) {
    const TimeRange before = viewport.range();
    viewport.jumpTo(viewport.centredOn(range));
    if (viewport.range() == before) viewport.jumpTo(Viewport::framing(range, 0.1));
  });
}

void mark(TimelineView& view, bool kept) {
  const auto range = selectedRange(view.state());
  view.state().changeMarks([&](std::vector<Mark>& marks) {
    // Marking the same range again takes the mark away.
    const auto same = [&](const Mark& mark) { return mark.kept == kept && mark.range == range; };
    const bool existed = std::ranges::any_of(marks, same);
    std::erase_if(marks, [&](const Mark& mark) { return !mark.kept || same(mark); });
    if (range && !existed) marks.push_back({*range, kept});
  });
}

void selectNeighbour(ViewState& state, bool forward) {
  const SliceId slice = state.selection();
  if (slice == kNoSlice) return;
  const Profile& profile = state.profile();
  const SliceId neighbour = forward ? slice + 1 : slice - 1;
  if (profile.tracks[profile.trackOf(slice)].rows[profile.rowOf(slice)].contains(neighbour))
    state.selectAndReveal(neighbour);
}

void followFlow(ViewState& state, bool forward) {
  const SliceDetails* details = state.details();
  if (details == nullptr) return;
  const auto flow =
      std::ranges::find_if(details->flows, [&](const Edge& one) { return (one.to != details->slice) == forward; });
  if (flow != details->flows.end()) state.selectAndReveal(forward ? flow->to : flow->from);
}

void findTrack(TimelineView& view) {
  const Profile& profile = view.state().profile();
  std::vector<Picker::Choice> choices;
  const auto addAll = [&](Lane::Kind kind, const auto& lanes) {
    for (uint32_t index = 0; index < lanes.size(); ++index) {
      choices.push_back({lineOf(lanes[index].name), lineOf(profile.groups[lanes[index].group].name),
                         [alive = QPointer(&view), kind, index] {
                           if (alive) alive->revealLane(kind, index);
                         }});
    }
  };
  addAll(Lane::Kind::Track, profile.tracks);
  addAll(Lane::Kind::Series, profile.series);
  new Picker(view.window(), "Find a track", std::move(choices));
}

void changeStep(ViewState& state, bool forward) {
  const std::vector<Step>& steps = state.profile().steps;
  if (steps.empty()) return;
  const auto current =
      std::ranges::find_if(steps, [range = state.scope().range](const Step& step) { return step.range == range; });
  const ptrdiff_t index = current == steps.end() ? 0 : (current - steps.begin()) + (forward ? 1 : -1);
  state.enterStep(steps[static_cast<size_t>(std::clamp<ptrdiff_t>(index, 0, std::ssize(steps) - 1))]);
}

}  // namespace

void addTimelineCommands(TimelineView& view) {
  ViewState& state = view.state();
  const auto add = [&](const QString& name, const char* keys, const std::function<void()>& run) {
    addCommand(&view, name, keys, run);
  };
  add("Fit the whole profile", "0",
      [&] { view.changeViewport([](Viewport& viewport) { viewport.jumpTo(viewport.whole()); }); });
  add("Centre the selection, then fit it", "F", [&] { centreOrFit(view); });
  add("Zoom in", "+; =", [&] { view.zoom(2); });
  add("Zoom out", "-", [&] { view.zoom(0.5); });
  add("Back to the previous view", "Alt+Left", [&] { view.changeViewport(&Viewport::back); });
  add("Forward to the next view", "Alt+Right", [&] { view.changeViewport(&Viewport::forward); });
  add("Turn the slice into an area", "R", [&] {
    if (const auto range = selectedRange(state)) state.setArea(Area{*range});
  });
  add("Zoom to the area and keep it", "Z", [&] { state.commitArea(); });
  add("Mark the selection", "M", [&] { mark(view, false); });
  add("Mark the selection and keep it", "Shift+M", [&] { mark(view, true); });
  add("Remove all marks", "", [&] { view.state().changeMarks([](std::vector<Mark>& marks) { marks.clear(); }); });
  add("Previous slice on the track", ",", [&] { selectNeighbour(state, false); });
  add("Next slice on the track", ".", [&] { selectNeighbour(state, true); });
  add("Follow a flow back", "[", [&] { followFlow(state, false); });
  add("Follow a flow forward", "]", [&] { followFlow(state, true); });
  if (!state.profile().launches.empty())
    add("Select the device work that it launched", "L", [&] { state.pickLaunchedWork(); });
  if (std::ranges::any_of(state.profile().ops, &Op::isLibraryFrame))
    add("Fold or unfold library frames", "B", [&] { state.changeLanes(&Lanes::toggleLibraryFrames); });
  if (state.document().hasPath()) {
    add("Light the critical path", "P", [&] { state.setLightsPath(!state.lightsPath()); });
    add("Next slice on the path", ">", [&] { state.walkPath(true); });
    add("Previous slice on the path", "<", [&] { state.walkPath(false); });
    add("Show or hide the predicted run", "Shift+P", [&] { state.setShowsPrediction(!state.showsPrediction()); });
  }
  add("Next step", "N", [&] { changeStep(state, true); });
  add("Previous step", "Shift+N", [&] { changeStep(state, false); });
  add("Find a track", "Ctrl+P", [&] { findTrack(view); });
  add("Unfold all tracks", "", [&] { view.state().changeLanes([](Lanes& lanes) { lanes.foldAll(false); }); });
  add("Fold all groups", "", [&] { view.state().changeLanes([](Lanes& lanes) { lanes.foldAll(true); }); });

  // Only while the timeline has the focus: a table beside it needs these keys too.
  const auto addScroll = [&](Qt::Key key, int rows) {
    view.addAction(QString(), QKeySequence(key), [&view, rows] { view.scrollBy(rows * Lane::kRowHeight); })
        ->setShortcutContext(Qt::WidgetShortcut);
  };
  addScroll(Qt::Key_Up, -2);
  addScroll(Qt::Key_Down, 2);
  addScroll(Qt::Key_PageUp, -16);
  addScroll(Qt::Key_PageDown, 16);
}

}  // namespace opscope
