#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QTimer>

#include "app/window/kept_notes.h"
#include "app/window/profile_view.h"
#include "model/session/opening.h"
#include "model/session/workspace/inputs.h"
#include "views/canvas/paths.h"

namespace opscope {

// What a tab holds: a load in progress, a profile, or the reason why there is none.
class ProfileTab final : public QWidget {
  Q_OBJECT

 public:
  explicit ProfileTab(Origin origin, QWidget* parent = nullptr);
  ~ProfileTab() override;

  const Origin& origin() const { return origin_; }
  QString path() const { return qtPath(origin_.path); }
  // That of its workspace, if it has one.
  QString shownPath() const { return workspaceFile_.empty() ? path() : qtPath(workspaceFile_); }
  ProfileView* view() const { return view_; }
  bool loading() const { return job_.busy(); }

  // A profile that is shown stays usable meanwhile, and stays if the load fails.
  void load();
  // For the first profile that it shows.
  void showFirst(FlagValues flags) { firstFlags_ = std::move(flags); }
  void addToRun(const QStringList& paths);
  void compareWith(const QStringList& paths);
  void useCaptures(const QStringList& paths);
  // Loads again if the user's own classes are no longer those that it was loaded with.
  void followOwnClasses();
  void present(const Document& document);
  void present(const LoadFailure& failure);
  // Its view is made only then, since a folder may hold a thousand profiles.
  void presentWhenShown(const Document& document);
  // Tells it from the other profiles of its file.
  QString label() const;

  // It must have a view.
  Workspace workspace() const;
  // Empty unless it came from one, or was saved as one.
  const std::string& workspaceFile() const { return workspaceFile_; }
  const Notes& savedNotes() const { return stored_.notes; }
  // `before` are the notes that it had when the saving began.
  void markSaved(const QString& path, const Workspace& saved, const Notes& before);
  void locateInput(size_t input, const QString& path);

 signals:
  void changed();
  void loaded(const QString& path);
  // The path held more than one profile.
  void foundMore(const std::vector<opscope::Document>& documents, const std::vector<opscope::LoadFailure>& failures);
  void reloadFailed(const QString& message);
  void closeRequested();
  void tableSaveRequested();
  void openRequested(const QString& path);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  // `then` runs once the new document is shown.
  void load(Origin origin, const Kept& kept = {}, const std::function<void()>& then = {});
  void openRank(size_t index, const QString& step);
  void openAllRanks();
  void swapSides();
  void usePeaks(const Peaks& peaks);
  void addClassEntries(QMenu* menu, OpId op);
  void chooseSteps(const StepChoice& choice);
  void setContent(QWidget* content);
  void showProgress();
  void cancel();

  // In profile_tab_workspace.cpp.
  void openWorkspace();
  void loadWorkspace();
  void presentMissing(const InputTrouble& trouble);
  void showChanged(const std::vector<InputTrouble>& troubles);
  QPushButton* locateButton(size_t input);
  ClassRules classesInForce();
  Notes notesFor(const Document& document);
  void connectNotes(ViewState& state);
  void arrangeAsBefore(ProfileView& view);

  Origin origin_;
  std::vector<NamedClass> ownClasses_;  // Of the latest load.
  std::string workspaceFile_;
  Workspace stored_;           // As it was last read or saved.
  ClassRules broughtClasses_;  // By the workspace. They stand in for those that the user had when it was opened:
  std::vector<NamedClass> ownClassesBefore_;
  FlagValues firstFlags_;
  KeptNotes keptNotes_;
  QWidget* changedBar_ = nullptr;
  std::optional<Document> waiting_;
  QWidget* content_ = nullptr;
  ProfileView* view_ = nullptr;
  QWidget* progressCard_ = new QWidget;
  QLabel* progressText_;
  QProgressBar* progressBar_ = new QProgressBar;
  QTimer progressTimer_;
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  LatestJob job_;
};

}  // namespace opscope
