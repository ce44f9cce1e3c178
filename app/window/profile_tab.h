#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QTimer>

#include "app/window/profile_view.h"
#include "model/session/opening.h"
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
  ProfileView* view() const { return view_; }
  bool loading() const { return job_.busy(); }

  // A profile that is shown stays usable meanwhile, and stays if the load fails.
  void load() { load(origin_); }
  void addToRun(const QStringList& paths);
  void compareWith(const QStringList& paths);
  void useCaptures(const QStringList& paths);
  // Loads again if the user's own classes are no longer those that it was loaded with.
  void followOwnClasses();
  void present(const Document& document);
  void present(const LoadFailure& failure);

 signals:
  void changed();
  void loaded(const QString& path);
  // The path held more than one profile.
  void foundMore(const std::vector<opscope::Document>& documents, const std::vector<opscope::LoadFailure>& failures);
  void reloadFailed(const QString& message);
  void closeRequested();
  void tableSaveRequested();

 private:
  // `then` runs once the new document is shown.
  void load(Origin origin, const Kept& kept = {}, const std::function<void()>& then = {});
  void openRank(size_t index, const QString& step);
  void swapSides();
  void usePeaks(const Peaks& peaks);
  void addClassEntries(QMenu* menu, OpId op);
  void chooseSteps(const StepChoice& choice);
  void setContent(QWidget* content);
  void showProgress();
  void cancel();

  Origin origin_;
  std::vector<NamedClass> ownClasses_;  // Of the latest load.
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
