#pragma once

#include <QObject>
#include <memory>
#include <optional>
#include <vector>

#include "model/analysis/findings/finding.h"
#include "model/analysis/ops/breakdown.h"
#include "model/analysis/ops/slice_details.h"
#include "model/analysis/path/change.h"
#include "model/analysis/query/slice_set.h"
#include "model/derive/steps/choice.h"
#include "model/session/document.h"
#include "views/state/lanes.h"
#include "views/state/latest_job.h"
#include "views/state/viewport.h"

class QMenu;

namespace opscope {

// A range of time on some tracks (on all, if there are none).
struct Area {
  TimeRange range;
  std::vector<TrackId> tracks;
  QString name;           // A step's, if it is one.
  bool byLaunch = false;  // It has the device work that was launched in it, whenever that ran.
};

// A range of time that the user has marked on the timeline.
struct Mark {
  TimeRange range;
  bool kept = false;  // A temporary mark gives way to the next.

  bool operator==(const Mark&) const = default;
};

// A row of the op table that the user picked, and its calls.
struct PickedOp {
  OpRow row;
  std::shared_ptr<const SliceSet> calls;
  Histogram histogram;
  SliceId longest = kNoSlice;
  GroupBy by = GroupBy::Name;
  std::vector<CallOwners> owners;
};

// The one scope and the one selection that all views of a profile share, and the analyses that follow from them.
class ViewState final : public QObject {
  Q_OBJECT
  Q_MOC_INCLUDE(<QMenu>)

 public:
  explicit ViewState(Document document, QObject* parent = nullptr);

  const Document& document() const { return document_; }
  const Profile& profile() const { return document_.profile(); }

  // The scope is the selected area, or else the last of the committed ones, with the search as its filter.
  Scope scope() const;
  // Its range and tracks replace all areas, unless they are the scope's already. The viewport stays.
  void setScope(const Scope& scope);
  // Replaces all areas. The viewport stays.
  void setAreas(std::span<const Scope> entered, const std::optional<Scope>& selected);
  const std::optional<Area>& area() const { return area_; }
  const std::vector<Area>& trail() const { return trail_; }
  void setArea(std::optional<Area> area);
  void commitArea();
  void enterStep(const Step& step);
  void leaveTrail(size_t kept);
  void useAllTracks();
  // Makes the innermost range of the scope have the device work that was launched in it, or that which ran in it.
  void scopeByLaunch(bool byLaunch);

  // All views over time zoom together. Zoom alone changes no number.
  const Viewport& viewport() const { return viewport_; }
  void changeViewport(const std::function<void(Viewport&)>& change);
  const Lanes& lanes() const { return lanes_; }
  void changeLanes(const std::function<void(Lanes&)>& change);
  void togglePinned(size_t series);
  const std::vector<Mark>& marks() const { return marks_; }
  void changeMarks(const std::function<void(std::vector<Mark>&)>& change);

  const Notes& notes() const { return document_.notes; }
  void setNotes(Notes notes);
  // Asks for a note on the selected slice, op or area, or else on what is in view.
  void requestNote();
  // Goes to its place.
  void showNote(size_t index);
  void walkNotes(bool forward);

  void setSearch(const QString& text);
  const QString& searchText() const { return searchText_; }
  const QString& searchError() const { return searchError_; }
  const SliceSet* hits() const { return hits_.get(); }
  // Selects the next of the lit slices. If none of them is selected, the first from `viewStart` on.
  void stepThrough(bool forward, Ticks viewStart);

  // Without one, the first that has ops in the scope.
  void setSection(std::optional<Section> section);
  void setGrouping(Grouping by);
  // Those that are columns of the report.
  const std::vector<std::string>& shownArguments() const { return shownArguments_; }
  void setShownArguments(std::vector<std::string> names);
  // Calls `use` with the names of the profile's arguments, once they are known. Only the latest caller is answered.
  void withArgumentNames(QObject* user, const std::function<void(const std::vector<std::string>&)>& use);

  // Null until the first is ready; then the latest, perhaps of a scope that has just been left.
  const std::shared_ptr<const OpReport>& report() const { return report_; }

  // A slice or an op is selected, or neither; selecting a slice that is one of the op's calls keeps both.
  SliceId selection() const { return selection_; }
  const SliceDetails* details() const { return details_ ? &*details_ : nullptr; }
  void select(SliceId slice);
  void selectAndReveal(SliceId slice);
  const PickedOp* pickedOp() const { return picked_ ? &*picked_ : nullptr; }
  // The row is of the report, unless `grouping` says how it was grouped.
  void pickOp(const OpRow& row, bool thenReveal = false, std::optional<GroupBy> grouping = {});
  // Picks the device work that the selected slice or else the scope's range launched, and brings it into view.
  void pickLaunchedWork();
  void show(const Evidence& evidence);
  // Narrows the lit calls to some bins of the picked op's histogram, or widens them again.
  void brush(std::optional<std::pair<size_t, size_t>> bins);
  // Drops the selection, or else the area, the search or the last committed range.
  void deselect();

  // The critical path is null until it has been asked for and worked out.
  void loadPath();
  const std::shared_ptr<const DocumentPath>& path() const { return path_; }
  bool lightsPath() const { return lightsPath_; }
  void setLightsPath(bool lit);
  // Selects the next slice on it.
  void walkPath(bool forward);
  bool showsPrediction() const { return showsPrediction_; }
  void setShowsPrediction(bool shown);

  // What the run is replayed with. Trying one that is there already keeps that.
  const std::vector<Change>& changes() const { return changes_; }
  void setChanges(std::vector<Change> changes);
  void tryChange(const Change& change);

  // Lights these, which are in order of their ids, until the next search or Esc.
  void light(std::shared_ptr<const SliceSet> slices);
  // The slices to light up, with all others dimmed; null for none.
  const std::shared_ptr<const SliceSet>& highlight() const;

  bool busy() const;

  // Gives the queries that were run before, the latest first. The window sets it, as it keeps them.
  std::function<QStringList()> pastQueries;

 signals:
  void scopeChanged();
  void viewportChanged();
  void lanesChanged();
  void marksChanged();
  void notesChanged();
  void noteShown(size_t index);
  // One that is among the notes is to be changed; any other has only its place.
  void noteRequested(const opscope::Note& note);
  void searchChanged();
  void reportChanged();
  void selectionChanged();
  void highlightChanged();
  void pathLoaded();
  void changesChanged();
  void showsPredictionChanged();
  void revealSlice(SliceId slice);
  void revealTrack(opscope::TrackId track);
  void revealPlace(Evidence::Place place, const QString& pattern);
  void notice(const QString& text);
  // What only a new document can answer. `step` is a name, or empty.
  void rankRequested(size_t index, const QString& step);
  void allRanksRequested();
  void swapRequested();
  // The window adds the entries that reach beyond this profile.
  void opMenuOpening(QMenu* menu, opscope::OpId op);
  void stepsRequested(const opscope::StepChoice& choice);
  void queryRan(const QString& query);
  void tableSaveRequested();
  void peaksGiven(const opscope::Peaks& peaks);

 private:
  void revealRange(TimeRange range);
  void updateScope();
  void updateReport();
  void dropPickedOp();
  void setPickedOp(PickedOp picked);

  Document document_;
  Viewport viewport_{document_.profile().duration};
  Lanes lanes_{document_};
  std::vector<Mark> marks_;
  std::optional<size_t> shownNote_;
  std::vector<Area> trail_;
  std::optional<Area> area_;
  QString searchText_;
  QString searchError_;
  Query query_;
  std::shared_ptr<const SliceSet> hits_;
  std::optional<Section> chosenSection_;
  Grouping grouping_;
  std::vector<std::string> shownArguments_;
  std::optional<std::vector<std::string>> argumentNames_;
  std::shared_ptr<const SliceSet> lit_;

  std::shared_ptr<const OpReport> report_;
  SliceId selection_ = kNoSlice;
  std::optional<SliceDetails> details_;
  std::optional<PickedOp> picked_;
  std::shared_ptr<const SliceSet> brushed_;
  std::function<void()> afterSearch_;
  std::shared_ptr<const DocumentPath> path_;
  bool lightsPath_ = false;
  bool showsPrediction_ = false;
  std::vector<Change> changes_;

  LatestJob pathJob_;
  LatestJob searchJob_;
  LatestJob reportJob_;
  LatestJob detailsJob_;
  LatestJob callsJob_;
  LatestJob namesJob_;
};

}  // namespace opscope
