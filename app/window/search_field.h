#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPointer>

#include "app/window/profile_view.h"
#include "views/controls/word_completer.h"

namespace opscope {

// Searches the profile that is shown, and says where among the hits the selection is.
class SearchField final : public QLineEdit {
  Q_OBJECT

 public:
  explicit SearchField(QWidget* parent = nullptr);

  void attach(ProfileView* view);
  QString status() const { return status_->text(); }

 signals:
  void commandsRequested();

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void refresh();
  void offerKeys(bool asked);

  QPointer<ProfileView> view_;
  QLabel* status_;
  WordCompleter* completer_;
};

}  // namespace opscope
