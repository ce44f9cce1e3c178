#include "app/window/profile_tab.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPointer>

#include "app/window/own_classes.h"
#include "app/window/remedy_button.h"
#include "app/window/settings.h"
#include "app/window/sheets.h"
#include "model/analysis/ops/roof.h"
#include "model/analysis/steps/step_wording.h"
#include "model/digest/compare/comparison.h"
#include "model/session/listing.h"
#include "model/session/load_run.h"
#include "model/session/workspace/workspace_file.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/pages/compare/compare_spec.h"
#include "views/pages/overview/overview_spec.h"
#include "views/pages/timeline/timeline_spec.h"

namespace opscope {

ProfileTab::ProfileTab(Origin origin, QWidget* parent)
    : QWidget(parent),
      origin_(std::move(origin)),
      ownClasses_(Settings::load().classes),
      progressText_(plainLabel({}, "muted")) {
  origin_.derive.classes = ClassRules(ownClasses_);
  QBoxLayout* card = centredCard(progressCard_);
  card->addWidget(heading(displayNameOf(path()), text_size::kTitle));
  progressBar_->setTextVisible(false);
  card->addWidget(progressBar_);
  QBoxLayout* row = rowIn(nullptr);
  row->addWidget(progressText_, 1);
  row->addWidget(textButton("Cancel", "", [this] { cancel(); }));
  card->addLayout(row);
  columnIn(this)->addWidget(progressCard_);
  progressCard_->hide();
  connect(&progressTimer_, &QTimer::timeout, this, &ProfileTab::showProgress);
}

ProfileTab::~ProfileTab() { progress_->cancelled = true; }

void ProfileTab::load() {
  if (workspaceFile_.empty() && !origin_.pasted && isWorkspace(origin_.path)) return openWorkspace();
  if (!workspaceFile_.empty() && view_ == nullptr) return loadWorkspace();
  load(origin_);
}

void ProfileTab::addToRun(const QStringList& paths) {
  Origin wider = origin_;
  for (const QString& path : paths) wider.added.push_back(nativePath(path));
  wider.openRanks = {};
  wider.rankNumbers = {};
  load(wider);
}

void ProfileTab::compareWith(const QStringList& paths) {
  if (view_ == nullptr) return;
  Origin compared = origin_;
  compared.baselines = {};
  for (const QString& path : paths) compared.baselines.push_back(nativePath(path));
  load(compared, {view_->state().document()}, [this] { view_->showPage(kCompareView); });
}

void ProfileTab::followOwnClasses() {
  if (view_ == nullptr || ownClasses_ == Settings::load().classes) return;
  if (origin_.pasted || !isPipe(origin_.path)) return load();
  ownClasses_ = Settings::load().classes;
  showToast(*window(), "A pipe cannot be read again, so this profile keeps its classes. The next will have yours.");
}

void ProfileTab::addClassEntries(QMenu* menu, OpId op) {
  const auto follow = [tab = QPointer(this)] {
    if (tab) tab->followOwnClasses();
  };
  addClassChoices(*menu, view_->state().profile(), op, follow);
  menu->addAction("Your classes…", this, [this, follow] { showOwnClasses(*window(), follow); });
  menu->addSeparator();
}

void ProfileTab::swapSides() {
  if (origin_.pasted || origin_.path == "-" || !origin_.added.empty() || origin_.index)
    return emit reloadFailed("Only a profile that is a file of its own can be the baseline.");
  // The workspace and its notes are about the other side.
  workspaceFile_.clear();
  stored_ = {};
  load({.path = view_->state().document().comparison->baselineFiles[0],
        .baselines = {origin_.path},
        .derive = origin_.derive});
}

void ProfileTab::chooseSteps(const StepChoice& choice) {
  if (!origin_.pasted && isPipe(origin_.path))
    return emit reloadFailed("Other steps need a second reading, which a pipe does not allow.");
  Origin chosen = origin_;
  chosen.derive.steps = choice;
  load(chosen, {}, [this] {
    const Profile& profile = view_->state().profile();
    emit view_->state().notice(
        lineOf(profile.steps.empty() ? noStepsText(profile) : stepCountText(profile, std::ssize(profile.steps)) + '.'));
  });
}

void ProfileTab::useCaptures(const QStringList& paths) {
  if (!origin_.pasted && isPipe(origin_.path))
    return emit reloadFailed("Captures need a second reading, which a pipe does not allow.");
  Origin tied = origin_;
  for (const QString& path : paths) tied.derive.captures.push_back(nativePath(path));
  load(tied);
}

// Peaks for a device without a name would be taken for those of any other, so they stay with this tab.
void ProfileTab::usePeaks(const Peaks& peaks) {
  Origin given = origin_;
  if (const std::string model = modelOfDevices(view_->state().profile()); model.empty()) {
    given.derive.peaks = peaks;
  } else {
    given.derive.peaks = {};
    Settings::update([&](Settings& settings) {
      settings.peaks[model] = peaks;
      if (peaks == Peaks()) settings.peaks.erase(model);
    });
  }
  if (origin_.pasted || !isPipe(origin_.path)) load(given);
}

void ProfileTab::openRank(size_t index, const QString& step) {
  const auto reveal = [this, index, step] {
    const std::vector<Step>& steps = view_->state().profile().steps;
    const auto found = std::ranges::find(steps, step.toStdString(), &Step::name);
    if (!view_->hasPage(kTimelineView)) return view_->showPage(kOverviewView);
    view_->state().show({.step = found == steps.end() ? nullptr : &*found});
    const std::string prefix = nameOf(view_->state().document().run->ranks[index]) + ':';
    const std::vector<TrackGroup>& groups = view_->state().profile().groups;
    const auto own = std::ranges::find_if(groups, [&](const TrackGroup& one) { return one.name.starts_with(prefix); });
    if (own != groups.end())
      view_->timeline().revealLane(Lane::Kind::Group, static_cast<uint32_t>(own - groups.begin()));
  };
  const Document& document = view_->state().document();
  if (std::ranges::count(document.openRanks, index) > 0) return reveal();
  Origin wider = origin_;
  wider.openRanks = document.run->ranks[index].isDigest ? std::vector<size_t>() : document.openRanks;
  wider.openRanks.push_back(index);
  load(wider, {.run = document.run}, reveal);
}

void ProfileTab::openAllRanks() {
  const std::shared_ptr<const Run> run = view_->state().document().run;
  Origin wider = origin_;
  wider.openRanks = allRanksOf(*run);
  load(wider, {.run = run});
}

void ProfileTab::load(Origin origin, const Kept& kept, const std::function<void()>& then) {
  constexpr int kQuietMs = 200;  // A quick load shows no progress at all.
  progress_->cancelled = true;
  progress_ = std::make_shared<Progress>();
  progressTimer_.start(kQuietMs);
  origin.derive.peaksByModel.clear();
  if (origin.derive.peaks == Peaks()) origin.derive.peaksByModel = Settings::load().peaks;
  // What is added to a kept document has that one's classes.
  if (!kept.document && !kept.run) origin.derive.classes = classesInForce();
  job_.start([origin, kept, progress = progress_] { return openDocuments(origin, kept, *progress); },
             [this, origin, then](Opened result) {
               progressTimer_.stop();
               progressCard_->hide();
               if (!result.documents.empty()) {
                 origin_ = origin;
                 if (!origin.pasted) emit loaded(shownPath());
                 present(result.documents.front());
                 result.documents.erase(result.documents.begin());
                 if (then) then();
               } else if (!result.failures.empty()) {
                 present(result.failures.front());
                 result.failures.erase(result.failures.begin());
               }
               emit foundMore(result.documents, result.failures);
             });
}

void ProfileTab::showProgress() {
  constexpr int kSteps = 1000;
  progressTimer_.setInterval(50);
  const auto total = static_cast<double>(progress_->bytesTotal);
  progressBar_->setMaximum(total > 0 ? kSteps : 0);
  if (total > 0)
    progressBar_->setValue(qRound(std::min(static_cast<double>(progress_->bytesDone) / total, 1.0) * kSteps));
  progressText_->setText(qt(progress_->describe()));
  progressCard_->show();
}

void ProfileTab::cancel() {
  progress_->cancelled = true;
  job_.cancel();
  progressTimer_.stop();
  progressCard_->hide();
  if (content_ == nullptr) emit closeRequested();
}

void ProfileTab::presentWhenShown(const Document& document) { waiting_ = document; }

void ProfileTab::showEvent(QShowEvent* /*event*/) {
  if (const std::optional<Document> document = std::exchange(waiting_, std::nullopt)) present(*document);
}

QString ProfileTab::label() const {
  if (waiting_) return lineOf(waiting_->profile().label);
  return view_ == nullptr ? QString() : lineOf(view_->state().profile().label);
}

void ProfileTab::present(const Document& document) {
  if (!document.isJoined()) origin_.path = document.profile().file;
  // The file's other profiles get tabs of their own.
  if (!origin_.index && !document.profile().label.empty()) origin_.index = document.profile().indexInFile;
  Document noted = document;
  noted.notes = notesFor(document);
  auto* view = new ProfileView(noted);
  connectNotes(view->state());
  arrangeAsBefore(*view);
  connect(&view->state(), &ViewState::rankRequested, this, &ProfileTab::openRank);
  connect(&view->state(), &ViewState::allRanksRequested, this, &ProfileTab::openAllRanks);
  connect(&view->state(), &ViewState::opMenuOpening, this, &ProfileTab::addClassEntries);
  connect(&view->state(), &ViewState::peaksGiven, this, &ProfileTab::usePeaks);
  connect(&view->state(), &ViewState::tableSaveRequested, this, &ProfileTab::tableSaveRequested);
  connect(&view->state(), &ViewState::swapRequested, this, &ProfileTab::swapSides);
  connect(&view->state(), &ViewState::stepsRequested, this, &ProfileTab::chooseSteps);
  view_ = view;
  setContent(view);
}

void ProfileTab::present(const LoadFailure& failure) {
  const QString problem = QString("%1: %2.").arg(qt(failure.file), qt(failure.cause));
  if (view_ != nullptr) return emit reloadFailed(problem);
  auto* holder = new QWidget;
  QBoxLayout* card = centredCard(holder);
  card->addWidget(heading("Could not open this profile", text_size::kTitle));
  card->addWidget(paragraph(QString("%1: %2.").arg(displayNameOf(qt(failure.file)), qt(failure.cause)), "warning"));
  card->addWidget(paragraph(qt(failure.advice)));
  QLabel* footnote = paragraph(qt(failure.file), "muted");
  card->addWidget(footnote);
  QBoxLayout* buttons = rowIn(nullptr, {}, 8);
  buttons->addStretch();
  if (QPushButton* remedy = remedyButton(
          failure.remedy, [=, this](const QString& fault) { fault.isEmpty() ? load() : footnote->setText(fault); }))
    buttons->addWidget(remedy);
  buttons->addWidget(textButton("Copy details", "", [details = problem + '\n' + qt(failure.advice)] {
    QGuiApplication::clipboard()->setText(details);
  }));
  buttons->addWidget(textButton("Try again", "", [this] { load(); }));
  buttons->addWidget(textButton("Close", "", [this] { emit closeRequested(); }));
  card->addLayout(buttons);
  setContent(holder);
}

void ProfileTab::setContent(QWidget* content) {
  if (content_ != nullptr) {
    content_->hide();
    content_->deleteLater();
  }
  content_ = content;
  static_cast<QBoxLayout*>(layout())->addWidget(content, 1);
  content->show();
  setFocusProxy(content);
  emit changed();
}

}  // namespace opscope
