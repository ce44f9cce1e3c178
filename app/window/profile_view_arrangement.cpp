#include "app/window/profile_view.h"
#include "views/canvas/text.h"
#include "views/pages/arranging.h"
#include "views/pages/ops/ops_spec.h"
#include "views/pages/path/path_spec.h"
#include "views/pages/registry.h"
#include "views/pages/timeline/timeline_spec.h"
#include "views/scope_flags.h"

namespace opscope {
namespace {

bool hasOwnFlags(const FlagValues& flags) {
  return std::ranges::any_of(flags,
                             [](const auto& flag) { return std::ranges::count(ScopeFlags::kAll, flag.first) == 0; });
}

}  // namespace

Arrangement ProfileView::arrangement() const {
  const Profile& profile = state_.profile();
  Arrangement arrangement{.view = std::string(page_->id), .showsPrediction = state_.showsPrediction()};
  const auto add = [&](const ViewSpec& view, const ViewOptions& options) {
    if (FlagValues flags = flagsOf(view, options, profile);
        &view == page_ || &view == &kTimelineView ? !flags.empty() : hasOwnFlags(flags))
      arrangement.pages[std::string(view.id)] = std::move(flags);
  };
  // These two are in force even if their pages were never shown.
  add(kOpsView, drawer_->options());
  add(kPathView, {{}, PathOptions{state_.changes()}});
  for (const auto& [view, page] : madePages_) add(*view, page->options());
  const auto flagsOfArea = [&](const Area& area) {
    return flagsOf(Scope{area.range, area.tracks, {}, area.byLaunch}, profile);
  };
  std::ranges::transform(state_.trail(), std::back_inserter(arrangement.scopes), flagsOfArea);
  if (const auto& area = state_.area()) arrangement.area = flagsOfArea(*area);
  if (state_.selection() != kNoSlice) arrangement.selection = Note::onSlice(state_.document(), state_.selection());
  return arrangement;
}

QStringList ProfileView::arrange(const Arrangement& arrangement) {
  const Profile& profile = state_.profile();
  QStringList problems;
  const ViewSpec* wanted = pageOfView(arrangement.view);
  if (wanted != nullptr && hasPage(*wanted)) showPage(*wanted);
  if (!arrangement.view.empty() && page_ != wanted)
    problems << "it has no data for the view " + lineOf(arrangement.view);
  // Pages share the search and the zoom, so the one that is shown has the last word.
  std::vector<const ViewSpec*> order = allPages();
  std::ranges::stable_sort(order, {},
                           [&](const ViewSpec* view) { return std::pair(view == page_, view == &kTimelineView); });
  for (const ViewSpec* view : order) {
    const auto flags = arrangement.pages.find(std::string(view->id));
    if (flags == arrangement.pages.end()) continue;
    if (view != &kTimelineView && view != page_ && (!hasPage(*view) || !hasOwnFlags(flags->second))) continue;
    Page& page = view == &kOpsView && view != page_ ? *drawer_ : pageOf(*view);
    page.apply(optionsFrom(flags->second, *view, profile, problems));
  }
  std::vector<Scope> entered;
  for (const FlagValues& flags : arrangement.scopes) {
    const qsizetype before = problems.size();
    if (Scope scope = scopeFrom(flags, profile, problems); problems.size() == before)
      entered.push_back(std::move(scope));
  }
  state_.setAreas(
      entered, arrangement.area.empty() ? std::nullopt : std::optional(scopeFrom(arrangement.area, profile, problems)));
  if (arrangement.selection) state_.select(arrangement.selection->sliceIn(state_.document()));
  if (arrangement.showsPrediction && state_.document().hasPath()) state_.setShowsPrediction(true);
  problems.removeDuplicates();
  return problems;
}

}  // namespace opscope
