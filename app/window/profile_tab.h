#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QTimer>

#include "app/window/profile_view.h"
#include "model/import/load.h"

namespace opscope {

// What a tab holds: a load in progress, a profile, or the reason why there is none.
class ProfileTab final : public QWidget {
  Q_OBJECT

 public:
  explicit ProfileTab(QString path, QWidget* parent = nullptr);
  ~ProfileTab() override;

  const QString& path() const { return path_; }
  ProfileView* view() const { return view_; }
  bool loading() const { return job_.busy(); }

  // A profile that is shown stays usable meanwhile, and stays if the load fails.
  void load();
  void present(const Document& document);
  void present(const LoadFailure& failure);

 signals:
  void changed();
  void loaded(const QString& path);
  // The path held more than one profile.
  void foundMore(const std::vector<opscope::Document>& documents, const std::vector<opscope::LoadFailure>& failures);
  void reloadFailed(const QString& message);
  void closeRequested();

 private:
  void setContent(QWidget* content);
  void showProgress();
  void cancel();

  QString path_;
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
