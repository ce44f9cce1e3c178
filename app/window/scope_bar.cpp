#include "app/window/scope_bar.h"

#include "model/text/numbers.h"
#include "views/canvas/figure.h"
#include "views/canvas/icons.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"

namespace opscope {

ScopeBar::ScopeBar(ViewState& state, QWidget* parent)
    : QFrame(parent), state_(state), row_(rowIn(this, {8, 0, 8, 0}, 2)) {
  withKind(this, "canvasBar")->setFixedHeight(36);
  auto* holder = new QWidget;
  holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);  // A long trail must not widen the window.
  crumbs_ = rowIn(holder, {}, 2);
  row_->addWidget(holder, 1);
  connect(&state, &ViewState::scopeChanged, this, &ScopeBar::refresh);
  refresh();
}

void ScopeBar::addAtRight(QWidget* widget) { row_->addWidget(widget); }

void ScopeBar::refresh() {
  const Profile& profile = state_.profile();
  const auto lengthOf = [&](TimeRange range) { return qt(formatDuration(profile.clock.toNs(range.length()))); };
  const auto addCrumb = [&](const QString& text, const QString& tip, const std::function<void()>& clicked) {
    if (crumbs_->count() > 0) crumbs_->addWidget(plainLabel("›", "muted"));
    QPushButton* crumb = textButton(fontMetrics().elidedText(text, Qt::ElideMiddle, 240), "flat", clicked);
    crumb->setToolTip(tip);
    crumbs_->addWidget(crumb);
  };
  clearLayout(*crumbs_);
  addCrumb("All · " + extentOf(profile), "The whole profile", [this] { state_.leaveTrail(0); });
  size_t depth = 0;
  for (const Area& area : state_.trail()) {
    addCrumb((area.name.isEmpty() ? "" : area.name + " · ") + lengthOf(area.range), "Back to this range",
             [this, kept = ++depth] { state_.leaveTrail(kept); });
  }
  if (const auto& area = state_.area()) {
    addCrumb(lengthOf(area->range) + " selected", "Zoom to the area and keep it (Z)", [this] { state_.commitArea(); });
  }
  crumbs_->addSpacing(8);
  const Scope scope = state_.scope();
  if (!scope.tracks.empty()) {
    addChip(scope.tracks.size() == 1 ? lineOf(profile.tracks[scope.tracks[0]].name)
                                     : qt(countOf(std::ssize(scope.tracks), "track")),
            [this] { state_.useAllTracks(); });
  }
  if (!scope.filter.empty()) addChip(lineOf(scope.filter.text()), [this] { state_.setSearch({}); });
  const bool isStep = !state_.area() && !state_.trail().empty() && !state_.trail().back().name.isEmpty();
  if (scope.byLaunch && !isStep) addChip("with the work that it launched", [this] { state_.scopeByLaunch(false); });
  if (scope.range && !scope.byLaunch && !profile.launches.empty() &&
      (scope.tracks.empty() || !profile.tracks[scope.tracks.back()].device)) {
    QPushButton* offer = textButton("Show the work that it launched", "offer", [this] { state_.scopeByLaunch(true); });
    offer->setToolTip("Count the device work that was launched in this range, whenever it ran");
    crumbs_->addWidget(offer);
  }
  crumbs_->addStretch();
}

void ScopeBar::addChip(const QString& text, const std::function<void()>& removed) {
  QPushButton* chip = textButton(fontMetrics().elidedText(text, Qt::ElideMiddle, 200), "chip", removed);
  chip->setIcon(themedIcon("close"));
  chip->setIconSize({12, 12});
  chip->setLayoutDirection(Qt::RightToLeft);
  chip->setToolTip("Remove this filter");
  crumbs_->addWidget(chip);
}

}  // namespace opscope
