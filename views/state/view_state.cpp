#include "views/state/view_state.h"

#include <QPointer>
#include <algorithm>
#include <set>

#include "model/analysis/ops/row_finder.h"
#include "model/analysis/query/arguments.h"
#include "model/analysis/steps/steps.h"
#include "model/session/document_path.h"
#include "views/canvas/text.h"

namespace opscope {

namespace {

PickedOp pickedOf(const Profile& profile, const OpRow& row, GroupBy by, std::vector<SliceId> slices) {
  auto calls = std::make_shared<const SliceSet>(profile, std::move(slices));
  return {row,
          calls,
          histogramOf(profile, calls->slices()),
          longestOf(profile, calls->slices()),
          by,
          ownersOfCalls(profile, calls->slices())};
}

}  // namespace

ViewState::ViewState(Document document, QObject* parent) : QObject(parent), document_(std::move(document)) {
  updateReport();
}

Scope ViewState::scope() const {
  if (area_) return {area_->range, area_->tracks, query_, area_->byLaunch};
  return trail_.empty() ? Scope{.filter = query_}
                        : Scope{trail_.back().range, trail_.back().tracks, query_, trail_.back().byLaunch};
}

void ViewState::setScope(const Scope& scope) {
  setSearch(qt(scope.filter.text()));
  const Scope now = this->scope();
  if (scope.range == now.range && scope.tracks == now.tracks && scope.byLaunch == now.byLaunch) return;
  setAreas({&scope, scope.range || !scope.tracks.empty() ? 1U : 0U}, std::nullopt);
}

void ViewState::setAreas(std::span<const Scope> entered, const std::optional<Scope>& selected) {
  const auto areaOf = [&](const Scope& scope) {
    Area area{scope.rangeIn(profile()), scope.tracks, {}, scope.byLaunch};
    const auto step = std::ranges::find(profile().steps, area.range, &Step::range);
    if (scope.byLaunch && step != profile().steps.end()) area.name = lineOf(step->name);
    return area;
  };
  trail_.clear();
  std::ranges::transform(entered, std::back_inserter(trail_), areaOf);
  area_ = selected ? std::optional(areaOf(*selected)) : std::nullopt;
  updateScope();
}

void ViewState::setArea(std::optional<Area> area) {
  if (!area && !area_) return;
  area_ = std::move(area);
  updateScope();
}

void ViewState::commitArea() {
  if (!area_) return;
  trail_.push_back(*area_);
  area_.reset();
  emit scopeChanged();
  revealRange(trail_.back().range);
}

void ViewState::enterStep(const Step& step) {
  if (!document_.hasTimeline()) return emit notice("A digest has no slices. Open the trace to look at one step.");
  trail_ = {{step.range, {}, lineOf(step.name), true}};
  area_.reset();
  updateScope();
  TimeRange shown = step.range;
  const ScopedSlices scoped(profile(), scopeOf(step));
  for (const SliceRange run : scoped.runs()) shown.extend(scoped.partOf(run.end - 1));
  revealRange(shown);
}

void ViewState::leaveTrail(size_t kept) {
  trail_.resize(std::min(kept, trail_.size()));
  area_.reset();
  updateScope();
  revealRange(scope().rangeIn(profile()));
}

void ViewState::useAllTracks() {
  if (area_) area_->tracks.clear();
  for (Area& area : trail_) area.tracks.clear();
  updateScope();
}

void ViewState::scopeByLaunch(bool byLaunch) {
  if (!area_ && trail_.empty()) return;
  Area& area = area_ ? *area_ : trail_.back();
  area.byLaunch = byLaunch;
  if (byLaunch && !area.tracks.empty()) {
    std::set<TrackId> tracks(area.tracks.begin(), area.tracks.end());
    for (const SliceId work : document_.index().launched.slicesOf(profile(), area.range, area.tracks))
      tracks.insert(profile().trackOf(work));
    area.tracks.assign(tracks.begin(), tracks.end());
  }
  if (byLaunch) chosenSection_ = Section::DeviceOps;
  updateScope();
}

void ViewState::changeViewport(const std::function<void(Viewport&)>& change) {
  change(viewport_);
  emit viewportChanged();
}

void ViewState::revealRange(TimeRange range) {
  changeViewport([&](Viewport& viewport) { viewport.jumpTo(Viewport::framing(range, 0.02)); });
}

void ViewState::changeLanes(const std::function<void(Lanes&)>& change) {
  change(lanes_);
  emit lanesChanged();
}

void ViewState::togglePinned(size_t series) {
  changeLanes([&](Lanes& lanes) { lanes.togglePin({Lane::Kind::Series, static_cast<uint32_t>(series)}); });
}

void ViewState::changeMarks(const std::function<void(std::vector<Mark>&)>& change) {
  change(marks_);
  emit marksChanged();
}

void ViewState::setSearch(const QString& text) {
  if (text == searchText_) return;
  searchText_ = text;
  const auto query = Query::parse(text.toStdString());
  searchError_ = qt(std::string(query.status().message()));
  // A query that is half typed leaves the last good one in force.
  if (query.ok()) {
    query_ = *query;
    afterSearch_ = {};
    searchJob_.start(
        [document = document_, query = query_] {
          return std::pair(
              checkQuery(document.profile(), query),
              query.empty() ? nullptr : std::make_shared<const SliceSet>(search(document.profile(), query)));
        },
        [this](std::pair<absl::Status, std::shared_ptr<const SliceSet>> found) {
          if (searchError_.isEmpty()) searchError_ = qt(std::string(found.first.message()));
          hits_ = std::move(found.second);
          lit_.reset();

          emit searchChanged();
          emit highlightChanged();
          if (afterSearch_) std::exchange(afterSearch_, {})();
        });
    updateScope();
  }
  emit searchChanged();
}

void ViewState::stepThrough(bool forward, Ticks viewStart) {
  if (searchJob_.busy()) {
    afterSearch_ = [this, forward, viewStart] { stepThrough(forward, viewStart); };
    return;
  }
  const SliceSet* set = highlight().get();
  if (set == nullptr) return;
  selectAndReveal(set->contains(selection_) ? set->next(profile(), selection_, forward)
                                            : set->firstFrom(profile(), viewStart));
}

void ViewState::setSection(std::optional<Section> section) {
  chosenSection_ = section;
  dropPickedOp();
  updateReport();
}

void ViewState::setGrouping(Grouping by) {
  grouping_ = std::move(by);
  dropPickedOp();
  updateReport();
}

void ViewState::setShownArguments(std::vector<std::string> names) {
  shownArguments_ = std::move(names);
  updateReport();
}

void ViewState::withArgumentNames(QObject* user, const std::function<void(const std::vector<std::string>&)>& use) {
  if (argumentNames_) return use(*argumentNames_);
  namesJob_.start([document = document_] { return argumentNamesOf(document.profile()); },
                  [this, user = QPointer(user), use](std::vector<std::string> names) {
                    argumentNames_ = std::move(names);
                    if (user) use(*argumentNames_);
                  });
}

void ViewState::light(std::shared_ptr<const SliceSet> slices) {
  select(kNoSlice);
  lit_ = std::move(slices);
  emit highlightChanged();
}

void ViewState::select(SliceId slice) {
  if (!picked_ || !picked_->calls->contains(slice)) dropPickedOp();
  if (slice == selection_) return;
  selection_ = slice;
  details_.reset();
  detailsJob_.cancel();
  emit selectionChanged();
  if (slice == kNoSlice) return;
  detailsJob_.start([document = document_, slice] { return detailsOf(document.profile(), slice); },
                    [this](SliceDetails details) {
                      details_ = std::move(details);
                      emit selectionChanged();
                    });
  // The table follows, so that the slice's row is in it.
  const Section section = profile().opOf(slice).section;
  if (section == Section::Unlisted || (report_ && report_->section == section)) return;
  chosenSection_ = section;
  updateReport();
}

void ViewState::selectAndReveal(SliceId slice) {
  if (slice == kNoSlice) return;
  select(slice);
  emit revealSlice(slice);
}

void ViewState::show(const Evidence& evidence) {
  if (evidence.place == Evidence::Place::Memory || evidence.place == Evidence::Place::Hlo)
    return emit revealPlace(evidence.place, qt(evidence.query));
  // Evidence in metrics names them by a pattern, and not slices by a search.
  const bool onMetrics = evidence.place == Evidence::Place::Metrics;
  emit revealPlace(evidence.place, onMetrics ? qt(evidence.query) : QString());
  if (!onMetrics) setSearch(qt(evidence.query));
  if (evidence.step != nullptr) enterStep(*evidence.step);
  if (evidence.range && !onMetrics) setArea(Area{*evidence.range});
  if (evidence.range)
    changeViewport([&](Viewport& viewport) { viewport.jumpTo(Viewport::framing(*evidence.range, 0.5)); });
  selectAndReveal(evidence.slice);
}

void ViewState::pickOp(const OpRow& row, bool thenReveal, std::optional<GroupBy> grouping) {
  callsJob_.start(
      [document = document_, scope = scope(), by = grouping ? Grouping(*grouping) : (report_ ? report_->by : grouping_),
       row] { return pickedOf(document.profile(), row, by, callsOf(document.profile(), scope, by, row)); },
      [this, thenReveal](PickedOp picked) {
        const SliceId longest = picked.longest;
        setPickedOp(std::move(picked));
        if (thenReveal) selectAndReveal(longest);
      });
}

void ViewState::pickLaunchedWork() {
  if (selection_ == kNoSlice && !scope().range) return emit notice("Select a slice or a range of the host first.");
  callsJob_.start(
      [document = document_, scope = scope(), slice = selection_]() -> std::optional<PickedOp> {
        const Profile& profile = document.profile();
        const LaunchedWork& launched = document.index().launched;
        std::vector<SliceId> work = slice != kNoSlice ? launched.slicesOf(profile, slice)
                                                      : launched.slicesOf(profile, *scope.range, scope.tracks);
        if (work.empty()) return std::nullopt;
        OpRow row = sumOfCalls(profile, work);
        row.name =
            "Launched by " + (slice != kNoSlice ? profile.shortNameOf(profile.opOf(slice).label()) : "the range");
        return pickedOf(profile, row, GroupBy::Scope, std::move(work));
      },
      [this](std::optional<PickedOp> picked) {
        if (!picked) return emit notice("No device work was launched from there.");
        setPickedOp(*std::move(picked));
        TimeRange range = TimeRange::none();
        for (const SliceId work : picked_->calls->slices()) range.extend(profile().slices.range(work));
        revealRange(range);
        emit revealTrack(profile().trackOf(picked_->longest));
      });
}

void ViewState::setPickedOp(PickedOp picked) {
  picked_ = std::move(picked);
  brushed_.reset();
  selection_ = kNoSlice;
  details_.reset();
  detailsJob_.cancel();
  emit selectionChanged();
  emit highlightChanged();
}

void ViewState::brush(std::optional<std::pair<size_t, size_t>> bins) {
  if (!picked_) return;
  callsJob_.start(
      [document = document_, picked = *picked_, bins]() -> std::shared_ptr<const SliceSet> {
        if (!bins) return nullptr;
        const Profile& profile = document.profile();
        return std::make_shared<const SliceSet>(
            profile, callsInBins(profile, picked.calls->slices(), picked.histogram, bins->first, bins->second));
      },
      [this](std::shared_ptr<const SliceSet> calls) {
        brushed_ = std::move(calls);
        emit highlightChanged();
      });
}

void ViewState::deselect() {
  if (selection_ != kNoSlice || picked_) {
    select(kNoSlice);
  } else if (lit_) {
    light(nullptr);
  } else if (area_) {
    setArea(std::nullopt);
  } else if (!searchText_.isEmpty()) {
    setSearch({});
  } else if (lightsPath_) {
    setLightsPath(false);
  } else if (!trail_.empty()) {
    leaveTrail(trail_.size() - 1);
  }
}

const std::shared_ptr<const SliceSet>& ViewState::highlight() const {
  if (!picked_ && lit_) return lit_;
  if (!picked_) return !hits_ && lightsPath_ && path_ ? path_->slices : hits_;
  return brushed_ ? brushed_ : picked_->calls;
}

bool ViewState::busy() const {
  return searchJob_.busy() || reportJob_.busy() || detailsJob_.busy() || callsJob_.busy() || pathJob_.busy() ||
         namesJob_.busy();
}

void ViewState::updateScope() {
  dropPickedOp();
  updateReport();
  emit scopeChanged();
}

void ViewState::updateReport() {
  reportJob_.start(
      [document = document_, scope = scope(), chosen = chosenSection_, by = grouping_, path = path_,
       arguments = shownArguments_] {
        OpReport report = firstOpReport(document.capture(), scope, chosen, by);
        addArguments(document.profile(), scope, by, report.arguments = arguments, report.rows);
        if (path) path->addTimesTo(report, scope);
        return std::make_shared<const OpReport>(std::move(report));
      },
      [this](std::shared_ptr<const OpReport> report) {
        report_ = std::move(report);
        emit reportChanged();
      });
}

void ViewState::dropPickedOp() {
  callsJob_.cancel();
  if (!picked_) return;
  picked_.reset();
  brushed_.reset();
  emit selectionChanged();
  emit highlightChanged();
}

}  // namespace opscope
