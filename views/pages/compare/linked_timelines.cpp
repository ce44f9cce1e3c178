#include "views/pages/compare/linked_timelines.h"

#include <QScopedValueRollback>

#include "views/canvas/shapes.h"
#include "views/controls/widgets.h"
#include "views/pages/timeline/timeline_view.h"

namespace opscope {

LinkedTimelines::LinkedTimelines(ViewState& state, QWidget* parent)
    : QWidget(parent), base_(*state.document().baseline), next_(state.document()) {
  const auto lengthNs = [](const ViewState& one) { return one.profile().clock.toNs(one.profile().duration); };
  const double longestNs = std::max(lengthNs(base_), lengthNs(next_));
  columnIn(this)->addWidget(content_);
  QBoxLayout* column = columnIn(content_);
  for (ViewState* own : {&base_, &next_}) {
    own->changeViewport([&](Viewport& viewport) { viewport = Viewport(own->profile().clock.fromNs(longestNs)); });
    own->setSearch(state.searchText());
    connect(&state, &ViewState::scopeChanged, own, [&state, own] { own->setSearch(state.searchText()); });
    const QString side = own == &base_ ? "Baseline" : "New";
    QLabel* title =
        heading(side + ": " + displayNameOf(QString::fromStdString(own->profile().file)), text_size::kTable);
    title->setContentsMargins(kCardPadding, 8, kCardPadding, 4);
    auto* timeline = new TimelineView(*own);
    timeline->setAccessibleName(side + " timeline");
    // Both have the same keys, so those go to the one that has the focus.
    for (QAction* command : timeline->actions()) command->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    column->addWidget(title);
    column->addWidget(timeline, 1);
    setFocusProxy(timeline);
  }
  connect(&base_, &ViewState::viewportChanged, this, [this] { follow(base_, next_); });
  connect(&next_, &ViewState::viewportChanged, this, [this] { follow(next_, base_); });
}

// The views refer to the states, which as members would go first.
LinkedTimelines::~LinkedTimelines() { delete content_; }

void LinkedTimelines::follow(const ViewState& leader, ViewState& follower) {
  if (following_) return;
  const QScopedValueRollback guard(following_, true);
  const auto converted = [&](Ticks time) { return follower.profile().clock.fromNs(leader.profile().clock.toNs(time)); };
  const TimeRange range = leader.viewport().range();
  follower.changeViewport([&](Viewport& viewport) { viewport.show({converted(range.begin), converted(range.end)}); });
}

}  // namespace opscope
